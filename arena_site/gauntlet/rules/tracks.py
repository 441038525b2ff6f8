"""A track is what a run goes through: an opening, ten offers and ten ghosts. A run's builds follow from its choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from arena_site.gauntlet.rules.gifts import Gift, Offer, Runner
from combat.rules.engine import fight
from combat.rules.events import Outcome
from combat.rules.odds import exact_odds
from gladiators.rules.build import Build

FIGHTS = 10
GHOSTS_IN_VIEW = 3
SAME_CHANCE = 1e-9
"""The exact odds are good to this much."""

Chances = tuple[float | None, ...]
"""The chance to win with each gift of an offer, or None for one that cannot be taken."""


class CannotTake(ValueError):
    """The gift is not on offer, or would leave a build that cannot fight."""


@dataclass(frozen=True, slots=True)
class Ghost:
    """What somebody had for one fight of a run."""

    runner: Runner
    owner: int | None = None
    """This is a player's id, or None for the house."""

    def to_data(self) -> dict[str, Any]:
        return {"build": self.runner.build.to_data(), "luck": self.runner.luck, "owner": self.owner}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Ghost":
        return cls(Runner(Build.from_data(data["build"]), data["luck"]), data.get("owner"))


@dataclass(frozen=True, slots=True)
class Fight:
    choice: int
    seed: int
    outcome: Outcome
    chances: Chances

    @property
    def chance(self) -> float:
        return self.chances[self.choice] or 0.0

    @property
    def is_won(self) -> bool:
        return self.outcome is Outcome.FIRST

    def to_data(self) -> dict[str, Any]:
        """Returns what is exported, from which the chances follow."""
        return {"choice": self.choice, "seed": self.seed, "outcome": self.outcome.value}

    def to_stored(self) -> dict[str, Any]:
        return self.to_data() | {"chances": list(self.chances)}

    @classmethod
    def from_stored(cls, data: dict[str, Any]) -> "Fight":
        return cls(data["choice"], data["seed"], Outcome(data["outcome"]), tuple(data["chances"]))


@dataclass(frozen=True, slots=True)
class Track:
    opening: Build
    offers: tuple[Offer, ...]
    ghosts: tuple[Ghost, ...]

    def runner_after(self, choices: Sequence[int], name: str = "") -> Runner:
        runner = Runner(replace(self.opening, name=name or self.opening.name))
        for offer, choice in zip(self.offers, choices, strict=False):
            runner = runner.given(offer[choice])
        return runner

    def chances_after(self, choices: Sequence[int]) -> Chances:
        step = len(choices)
        return chances_of(self.runner_after(choices), self.offers[step], self.ghosts[step].runner)

    def fight_after(self, choices: Sequence[int], choice: int, seed: int) -> Fight:
        """Takes one more gift, and fights the next ghost with it."""
        chances = self.chances_after(choices)
        if choice not in range(len(chances)) or chances[choice] is None:
            raise CannotTake(choice)
        own, ghost = self.runner_after([*choices, choice]), self.ghosts[len(choices)].runner
        report = fight(own.build, ghost.build, seed, (own.luck, ghost.luck), bout=True)
        return Fight(choice, seed, report.outcome, chances)

    def par_steps(self) -> Iterator[tuple[int, float]]:
        """Yields the choice and the chance of each fight, for a run that minds only its next opponent."""
        choices: list[int] = []
        for _ in self.ghosts:
            chances = self.chances_after(choices)
            choices.append(best_of(chances))
            yield choices[-1], chances[choices[-1]] or 0.0

    def to_data(self) -> dict[str, Any]:
        return {
            "opening": self.opening.to_data(),
            "offers": [[gift.to_data() for gift in offer] for offer in self.offers],
            "ghosts": [ghost.to_data() for ghost in self.ghosts],
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Track":
        offers = tuple(tuple(map(Gift.from_data, offer)) for offer in data["offers"])
        return cls(Build.from_data(data["opening"]), offers, tuple(map(Ghost.from_data, data["ghosts"])))


def chances_of(runner: Runner, offer: Offer, ghost: Runner) -> Chances:
    return tuple(
        None if each.obstacle else exact_odds(each.build, ghost.build, (each.luck, ghost.luck), bout=True).first
        for each in map(runner.given, offer)
    )


def open_choices(runner: Runner, offer: Offer) -> list[int]:
    return [choice for choice, gift in enumerate(offer) if not runner.given(gift).obstacle]


def best_of(chances: Chances) -> int:
    """Among equals, the first is best."""
    known = {choice: chance for choice, chance in enumerate(chances) if chance is not None}
    return next(choice for choice, chance in known.items() if chance >= max(known.values()) - SAME_CHANCE)
