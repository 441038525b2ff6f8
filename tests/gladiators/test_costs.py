from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, MOST_ATTACKS, Cost, cost_of, health_with_the_rest, largest_size_for, points
from tests import examples, strategies


def attack(speed=1, accuracy=1, power=1):
    return Attack("Jab", AttackClass.PHYSICAL, AttackType.MATTER, speed, accuracy, power)


@pytest.mark.parametrize("case", examples.rows("costs"), ids=lambda case: case["build"])
def test_worked_costs(case):
    assert points(examples.build(case["build"])) == case["points"]


@given(strategies.builds())
def test_the_price_is_that_of_exact_fifths_rounded_up_once(build):
    largest = max(24 * each.speed + 4 * each.accuracy + 4 * each.power for each in build.attacks)
    body = 3 * (build.defense + build.defiance) + build.health
    body += 2 * (build.toughness + build.resistance + build.willpower + build.regeneration)
    exact = largest + (len(build.attacks) - 1) * Fraction(largest, 5) + body
    assert exact <= points(build) < exact + 1


def test_an_extra_attack_costs_a_fifth_of_the_largest_whatever_its_own_size_or_place():
    large = attack(5, 10, 10)
    for attacks in (large, attack()), (attack(), large), (large, large):
        cost = cost_of(Build("Two", attacks), budget=BUDGET)
        assert cost.largest == 200
        assert cost.extra_attacks == 1
        assert cost.extra_cost == 40


def test_108_attacks_fit_and_109_do_not():
    assert MOST_ATTACKS == 108
    assert points(Build("Many", (attack(),) * 108)) <= BUDGET < points(Build("Many", (attack(),) * 109))


@given(st.integers(1, MOST_ATTACKS), st.integers(32, BUDGET))
def test_the_largest_size_for_a_spend_is_the_largest(count, spend):
    size = largest_size_for(count, spend)
    assert Cost((size,) * count, (), 720).total <= spend < Cost((size + 1,) * count, (), 720).total


@given(strategies.builds())
def test_the_rest_in_health_spends_the_budget(build):
    assert points(replace(build, health=health_with_the_rest(build, budget=BUDGET))) == BUDGET


def test_the_rest_in_health_is_never_below_one():
    assert health_with_the_rest(Build("Greedy", (attack(30, 30, 30),), health=50), budget=BUDGET) == 1
