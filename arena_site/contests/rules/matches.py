"""A match, in which two entries fight until one has won twice."""

from dataclasses import dataclass

from arena_site.hourly.rules.battle_order import derived_seed
from combat.rules.engine import fight
from combat.rules.events import Outcome
from combat.rules.odds import Odds
from gladiators.rules.build import Build

GAMES_TO_WIN = 2
MOST_GAMES = 5


@dataclass(frozen=True, slots=True)
class Game:
    """One fight of a match, under the name that the database and the API give it."""

    seed: int
    outcome: Outcome

    def to_data(self) -> dict[str, object]:
        return {"seed": self.seed, "outcome": self.outcome.value}


@dataclass(frozen=True, slots=True)
class Match:
    """Two entries, known by their places in the draw, of which `first` is the earlier. Unfought, it has no games."""

    round: int
    slot: int
    """It counts from 1 in each round."""
    first: int
    second: int
    games: tuple[Game, ...] = ()

    @property
    def places(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def score(self) -> tuple[int, int]:
        return score_of(self.games)

    @property
    def winner(self) -> int | None:
        first, second = self.score
        if first == second:
            return None
        return self.first if first > second else self.second

    @property
    def goes_through(self) -> int:
        """After a draw, the entry that is earlier in the draw goes through."""
        return self.first if self.winner is None else self.winner

    @property
    def goes_out(self) -> int:
        return self.second if self.goes_through == self.first else self.first


def score_of(games: tuple[Game, ...]) -> tuple[int, int]:
    winners = [game.outcome.winner for game in games]
    return winners.count(0), winners.count(1)


def fought(match: Match, first: Build, second: Build, secret: str) -> Match:
    games: tuple[Game, ...] = ()
    while not _is_over(score_of(games), len(games)):
        seed = derived_seed(secret, f"round {match.round} tie {match.slot} game {len(games) + 1}")
        games += (Game(seed, fight(first, second, seed, bout=True).outcome),)
    return Match(match.round, match.slot, match.first, match.second, games)


def match_chances(game: Odds) -> tuple[float, float]:
    """Returns each side's chance to win the match, from the odds of one fight."""

    def onward(first: int, second: int, played: int) -> tuple[float, float]:
        if _is_over((first, second), played):
            return float(first > second), float(second > first)
        ways = [
            (game.first, onward(first + 1, second, played + 1)),
            (game.second, onward(first, second + 1, played + 1)),
            (game.draw, onward(first, second, played + 1)),
        ]
        return sum(way * ends[0] for way, ends in ways), sum(way * ends[1] for way, ends in ways)

    return onward(0, 0, 0)


def _is_over(score: tuple[int, int], played: int) -> bool:
    return max(score) == GAMES_TO_WIN or played == MOST_GAMES
