"""The daily puzzle: how the house sets it, and streaks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random

from arena_site.contests.rules.days import EFFORT, searched_build
from arena_site.contests.rules.trials import Boss, Trial
from arena_site.hourly.rules.battle_order import derived_seed
from combat.rules.search import Search, lead, search
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import OPEN, TWISTS, Twist

BUDGET = 640
FAIR_PAR = 500
MOST_SETS = 5
HOURS_TO_END_A_STREAK = 12
"""A puzzle during which fewer hours ran ends no streak, since the site may have been down."""

# No build of 640 points beats three of the best 720, so each of several bosses is held to a lead over ready-made ones.
_FIRST_BOSSES_LEAD, _LATER_BOSSES_LEAD = 0.55, 0.0
_CLEAR_LEAD = 0.5
_WORTH_OF_A_CLEAR_LEAD = 4
_SPARRING_PARTNERS = 3
# Each search tries this share of the day's effort.
_FOR_THE_FIRST_BOSS, _FOR_A_LATER_BOSS, _FOR_AN_EARLY_ANSWER, _FOR_PAR = 1 / 15, 1 / 6, 1 / 2, 2
_MARKS = ((0.9, "🟩"), (0.5, "🟨"), (0, "🟥"))


@dataclass(frozen=True, slots=True)
class Setting:
    bosses: tuple[Build, ...]
    par_build: Build
    par: int


def with_budget(key: str) -> Twist:
    return replace(TWISTS[key], budget=BUDGET)


@lru_cache(8)  # Every visit to the puzzle asks for it.
def opening_build(trial: Trial) -> Build:
    """Returns the best ready-made build. From a hopeless one, no small change would move the score."""
    return max((starter.build for starter in starters_for(trial.twist)), key=trial.worth)


def streak_with(stars: int, streak_before: int) -> int:
    return streak_before + 1 if stars else 0


def mark_for(chance: float) -> str:
    """Returns a colored square for a chat, which is too rough to tell anything of the build."""
    return next(mark for least, mark in _MARKS if chance >= least)


def setting(twist: Twist, boss_count: int, secret: str, effort: int = EFFORT) -> Search[Setting]:
    """Returns the first set of bosses whose par is fair or, failing that, the one with the highest par."""
    tried = []
    for number in range(MOST_SETS):
        found = yield from _one_set(twist, boss_count, Random(derived_seed(secret, f"boss {number}")), effort)
        tried.append(found)
        if found.par >= FAIR_PAR:
            break
    return max(tried, key=lambda each: each.par)


def _one_set(twist: Twist, boss_count: int, rng: Random, effort: int) -> Search[Setting]:
    ready_made = [starter.build for starter in starters_for(twist)]
    bosses: list[Build] = []
    answers: list[Build] = []

    def new_boss(worth: Callable[[Build], float], share: float) -> Search[Build]:
        found = yield from search(worth, rng, int(effort * share), twist=OPEN)
        return with_invented_names(found, rng, [each.name for each in bosses])

    for number in range(1, boss_count + 1):
        if boss_count == 1:
            boss = searched_build(OPEN, rng, effort)
        elif number == 1:
            partners = rng.sample(ready_made, _SPARRING_PARTNERS)
            boss = yield from new_boss(partial(_nearness, _FIRST_BOSSES_LEAD, partners), _FOR_THE_FIRST_BOSS)
        else:
            boss = yield from new_boss(partial(_spoils, answers[-1], rng.choice(ready_made)), _FOR_A_LATER_BOSS)
        bosses.append(boss)
        trial = Trial(tuple(map(Boss, bosses)), twist)
        share = _FOR_PAR if number == boss_count else _FOR_AN_EARLY_ANSWER
        answers.append((yield from trial.answer(rng, int(effort * share), starts=answers[-1:])))
    return Setting(tuple(bosses), with_invented_names(answers[-1], rng), trial.par_for(answers[-1]))


def _nearness(wanted_lead: float, partners: Sequence[Build], boss: Build) -> float:
    return -abs(lead(boss, partners, bout=True) / len(partners) - wanted_lead)


def _spoils(answer: Build, partner: Build, boss: Build) -> float:
    """Rates a boss, above all by how clearly it beats the answer to the bosses before it."""
    over_the_answer = min(lead(boss, [answer], bout=True), _CLEAR_LEAD)
    return _WORTH_OF_A_CLEAR_LEAD * over_the_answer + _nearness(_LATER_BOSSES_LEAD, [partner], boss)
