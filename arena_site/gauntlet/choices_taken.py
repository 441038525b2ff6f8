"""Who took which gift at each step of a day's gauntlet. Show it only to a reader who `may_see_choices`."""

from collections.abc import Iterable
from dataclasses import dataclass

from arena_site.accounts.blocking import WordFilter
from arena_site.accounts.models import Player
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.opponents import Opponent, opponents_in
from arena_site.gauntlet.rules.gifts import Gift
from arena_site.gauntlet.rules.tracks import FIGHTS

_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class Takers:
    gift: Gift
    players: list[Player]
    is_own: bool
    is_pars: bool

    @property
    def named(self) -> list[Player]:
        return self.players[:_MOST_NAMED]

    @property
    def unnamed(self) -> int:
        return len(self.players[_MOST_NAMED:])


@dataclass(frozen=True, slots=True)
class Step:
    opponent: Opponent
    gifts: list[Takers]


def may_see_choices(gauntlet: Gauntlet, own: Run | None) -> bool:
    return not gauntlet.is_open() or bool(own and own.is_over)


def choices_taken(gauntlet: Gauntlet, runs: Iterable[Run], own: Run | None, words: WordFilter) -> list[Step]:
    """Load the `runs` with their owners. The reader's `own` run is marked, and is not among the names."""
    others = [(run.owner, run.choices[: run.counted]) for run in runs if run.owner and run != own]
    own_choices = own.choices if own else []

    def takers(step: int, choice: int, gift: Gift) -> Takers:
        players = [player for player, choices in others if choices[step : step + 1] == [choice]]
        return Takers(gift, players, own_choices[step : step + 1] == [choice], gauntlet.par_choices[step] == choice)

    return [
        Step(opponent, [takers(step, choice, gift) for choice, gift in enumerate(gauntlet.track.offers[step])])
        for step, opponent in enumerate(opponents_in(gauntlet.track, 1, FIGHTS, words))
    ]
