"""The exact odds of a title fight under every pair of plans.

How long a fighter stands depends only on the other's strike and its own guard. So nine survival curves for each side
give all 81 pairs, and the mean of each side's curves gives the odds by lot.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from combat.rules import mechanics
from combat.rules.knockout_times import survival
from combat.rules.meetings import Kind
from combat.rules.odds import SURELY_OVER, Odds, exact_odds, moments_of_a_round, rounded_chance
from combat.rules.plans import EVERY_PLAN, Choice, Plan, armor_of, lots_for, planned
from combat.rules.versions import Rules
from gladiators.rules.build import AttackType, Build

Curve = NDArray[np.float64]
"""The chance that a fighter still stands at the start, and after each moment with a shot in it."""


class PlanOdds:
    def __init__(self, first: Build, second: Build, luck: tuple[int, int]) -> None:
        self._builds = first, second
        moments = moments_of_a_round(first, second, mechanics.ticks_per_round(self._builds), 0)
        self._moments_a_round = len(moments)
        self._curves = (
            _curves(second, first, luck[1], [moment[:2] for moment in moments]),
            _curves(first, second, luck[0], [moment[2:] for moment in moments]),
        )

    def under(self, first: Plan, second: Plan) -> Odds:
        return self._between(self._curves[0][second.strike, first.guard], self._curves[1][first.strike, second.guard])

    def by_lot(self) -> Odds:
        """The mean over all pairs of plans, weighted as if both sides drew lots."""
        first, second = (
            np.mean([curves[strike, guard] for strike in lots_for(build) for guard in lots_for(build)], axis=0)
            for curves, build in zip(self._curves, self._builds, strict=True)
        )
        return self._between(first, second)

    def range_for(self, choice: Choice) -> tuple[float, float]:
        """The first fighter's least and greatest chance, over all that its choice leaves open on either side."""
        chances = [
            chance for own, against_each in self.chances.items() if choice.allows(own) for chance in against_each
        ]
        return min(chances), max(chances)

    @cached_property
    def chances(self) -> dict[Plan, list[float]]:
        """Maps each of the first fighter's plans to its chance against each of the other's, in the same order."""
        return {own: [self.under(own, other).first for other in EVERY_PLAN] for own in EVERY_PLAN}

    def _between(self, first: Curve, second: Curve) -> Odds:
        first_falls, second_falls = -np.diff(first), -np.diff(second)
        going = (first * second)[:: self._moments_a_round]
        return Odds(
            first=rounded_chance(float(second_falls @ first[1:])),
            second=rounded_chance(float(first_falls @ second[1:])),
            double_knockout=rounded_chance(float(first_falls @ second_falls)),
            timeout=rounded_chance(float(going[-1])),
            knockout_by_round=tuple(map(rounded_chance, (-np.diff(going)).tolist())),
        )


@lru_cache(32)
def plan_odds(first: Build, second: Build, luck: tuple[int, int]) -> PlanOdds:
    """Keeps the latest few, since a pairing stays in the line-up for hours."""
    return PlanOdds(first, second, luck)


def billed_odds(first: Build, second: Build, luck: tuple[int, int], kind: Kind, rules: Rules) -> Odds:
    """The odds that an arena battle is shown with and judged by. They never depend on what is sealed."""
    if rules.has_plans(kind):
        return plan_odds(first, second, luck).by_lot()
    return exact_odds(first, second, luck, bout=rules.has_championship_rounds(kind))


def _curves(
    attacker: Build, target: Build, dice: int, one_round: Sequence[tuple[tuple[int, ...], int]]
) -> dict[tuple[AttackType, AttackType], Curve]:
    """Maps each strike and guard to the target's curve. Those that leave it the same armor share one."""
    by_armor: dict[int, Curve] = {}
    curves = {}
    for plan in EVERY_PLAN:
        guarded = planned(target, plan)
        armor = armor_of(guarded, plan.strike)
        if armor not in by_armor:
            by_armor[armor] = _curve(planned(attacker, plan), guarded, dice, one_round)
        curves[plan.strike, plan.guard] = by_armor[armor]
    return curves


def _curve(attacker: Build, target: Build, dice: int, one_round: Sequence[tuple[tuple[int, ...], int]]) -> Curve:
    state, stands = survival(attacker, target, dice, target.health), [1.0]
    for round_number in range(1, mechanics.ROUNDS + 1):
        if (multiplier := mechanics.damage_multiplier(round_number, bout=True)) > 1:
            state.multiply_damage(multiplier)
        for volley, healing in one_round:
            stands.append(state.take(volley, healing) if volley else stands[-1])
        if stands[-1] < SURELY_OVER / 100:
            break
    curve = np.zeros(mechanics.ROUNDS * len(one_round) + 1)
    curve[: len(stands)] = stands
    return curve
