"""A trial: bosses that one build must beat, each afresh. The daily puzzle is one, and so is a lesson.

Scores and par are in tenths of a percent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log, prod
from random import Random

from combat.rules.odds import Odds, exact_odds
from combat.rules.search import Search, search
from gladiators.rules.build import Build
from gladiators.rules.twists import Twist

CERTAINTY = 1000
HIGHEST_SCORE = 990
HIGHEST_PAR = 950
MOST_STARS = 3

_NO_CHANCE = 1e-13


@dataclass(frozen=True, slots=True)
class Boss:
    build: Build
    luck: int = 0
    motto: str = ""
    """This is English, since a trial is a cache key. It is translated where it is shown."""


@dataclass(frozen=True, slots=True)
class Trial:
    bosses: tuple[Boss, ...]
    twist: Twist
    """The twist holds the player's budget. The bosses ignore it."""
    luck: int = 0
    """These are the player's Luck dice."""

    def odds(self, build: Build) -> list[Odds]:
        return [exact_odds(build, boss.build, (self.luck, boss.luck), bout=True) for boss in self.bosses]

    def chance(self, build: Build) -> float:
        return chance_of_all(self.odds(build))

    def par_for(self, answer: Build) -> int:
        return min(score_for(self.chance(answer)), HIGHEST_PAR)

    def worth(self, build: Build) -> float:
        """Ranks builds as their chance does, and still tells them apart when one boss is hopeless."""
        return sum(log(each.first + _NO_CHANCE) for each in self.odds(build))

    def answer(self, rng: Random, effort: int, starts: Sequence[Build] = ()) -> Search[Build]:
        return search(self.worth, rng, effort, twist=self.twist, starts=starts)


def chance_of_all(odds: Sequence[Odds]) -> float:
    return prod(each.first for each in odds)


def score_for(chance: float) -> int:
    return min(int(round(chance * CERTAINTY, 8)), HIGHEST_SCORE)  # Unrounded, 0.29 would give 289.


def star_scores(par: int) -> list[int]:
    """Returns the lowest score that earns each star."""
    return [ceil(par * stars / MOST_STARS) for stars in range(1, MOST_STARS + 1)]


def stars_for(score: int, par: int) -> int:
    return sum(score >= needed for needed in star_scores(par))
