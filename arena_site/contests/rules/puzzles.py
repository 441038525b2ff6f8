"""The daily puzzle. Scores and par are in tenths of a percent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random

from arena_site.contests.rules.days import EFFORT, searched_build
from arena_site.hourly.rules.card import derived_seed
from combat.rules.odds import exact_odds
from combat.rules.search import best_reply
from gladiators.rules.build import Build
from gladiators.rules.fitting import starters_for
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twists import OPEN, TWISTS, Twist

BUDGET = 640
CERTAINTY = 1000
HIGHEST_SCORE = 990
HIGHEST_PAR = 950
FAIR_PAR = 600
MOST_BOSSES = 5
MOST_STARS = 3
HOURS_TO_END_A_STREAK = 12
"""A puzzle during which fewer ran ends none, since the site may have been down."""

TWIST_KEYS = ("open", "one-trick", "slow-motion", "light-blows", "healers")


@dataclass(frozen=True, slots=True)
class Setting:
    boss: Build
    par_build: Build
    par: int


def twist_of(day: int) -> Twist:
    return with_budget(TWIST_KEYS[day % len(TWIST_KEYS)])


def with_budget(key: str) -> Twist:
    return replace(TWISTS[key], budget=BUDGET)


def chance_against(boss: Build, build: Build) -> float:
    return exact_odds(build, boss, bout=True).first


@lru_cache(8)  # every visit to the puzzle asks
def opening_build(boss: Build, twist: Twist) -> Build:
    """The ready-made build that does best. From a hopeless one, no small change would move the score."""
    return max((starter.build for starter in starters_for(twist)), key=partial(chance_against, boss))


def score_for(chance: float) -> int:
    return min(int(round(chance * CERTAINTY, 8)), HIGHEST_SCORE)  # or 0.29 would be 289.99…


def par_for(boss: Build, par_build: Build) -> int:
    return min(score_for(chance_against(boss, par_build)), HIGHEST_PAR)


def star_scores(par: int) -> list[int]:
    """The least that earns each star."""
    return [-(-par * stars // MOST_STARS) for stars in range(1, MOST_STARS + 1)]


def stars_for(score: int, par: int) -> int:
    return sum(score >= needed for needed in star_scores(par))


def streak_with(stars: int, streak_before: int) -> int:
    return streak_before + 1 if stars else 0


def settings_tried(twist: Twist, secret: str, effort: int = EFFORT) -> Iterator[Setting]:
    """Ends with the first whose par is fair. The one with the highest par is used."""
    for number in range(MOST_BOSSES):
        rng = Random(derived_seed(secret, f"boss {number}"))
        boss = searched_build(OPEN, rng, effort)
        answer = with_invented_names(best_reply([boss], rng, effort, bout=True, twist=twist), rng)
        yield (setting := Setting(boss, answer, par_for(boss, answer)))
        if setting.par >= FAIR_PAR:
            return
