from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, floor
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.rules import mechanics
from combat.rules.engine import fight
from combat.rules.events import Outcome
from combat.rules.knockout_times import survival
from combat.rules.odds import Position, exact_odds, odds_from
from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from tests import examples, strategies
from tests.benchmarks.pairings import WORST_LUCK, WORST_PAIRING, random_build


@pytest.mark.parametrize("case", examples.rows("odds"), ids=lambda c: f"{c['first']}-{c['second']}")
def test_worked_odds(case):
    odds = exact_odds(examples.build(case["first"]), examples.build(case["second"]), tuple(case["luck"]), bout=False)
    assert {outcome.value: odds.of(outcome) for outcome in Outcome} == pytest.approx(case["odds"], abs=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_odds_agree_with_the_engines_frequencies(seed):
    rng = Random(seed)
    first, second, luck = generate_build(rng), generate_build(rng), (rng.choice([0, 3]), rng.choice([0, 9]))
    odds, battles = exact_odds(first, second, luck, bout=False), 800
    reports = [fight(first, second, rng.getrandbits(53), luck, bout=False) for _ in range(battles)]
    seen = Counter(report.outcome for report in reports)
    seen.update(report.rounds for report in reports if report.outcome is not Outcome.TIMEOUT)
    expected = {outcome: odds.of(outcome) for outcome in Outcome} | dict(enumerate(odds.knockout_by_round, 1))
    for key, chance in expected.items():
        assert abs(seen[key] - battles * chance) <= 4 * (battles * chance * (1 - chance)) ** 0.5 + 2


@given(strategies.builds(), strategies.builds(), strategies.luck)
def test_odds_add_up_and_swap_with_the_corners(first, second, luck):
    odds, swapped = exact_odds(first, second, luck, bout=False), exact_odds(second, first, luck[::-1], bout=False)
    assert sum(map(odds.of, Outcome)) == pytest.approx(1, abs=1e-9)
    assert sum(odds.knockout_by_round) + odds.timeout == pytest.approx(1, abs=1e-9)
    assert (odds.first, odds.second) == pytest.approx((swapped.second, swapped.first), abs=1e-9)


def test_the_benchmarks_builds_are_legal():
    for build in (*WORST_PAIRING, *(random_build(Random(seed)) for seed in range(50))):
        validate(build.to_data(), twist=OPEN)


def test_the_worst_pairing_goes_the_distance():
    assert exact_odds(*WORST_PAIRING, WORST_LUCK, bout=False).timeout == pytest.approx(1, abs=1e-9)


def knockout_times(attacker, target, start, health, dice, bout):
    """The slow and obvious way: every (health, dice) state, every die face."""
    states, times, before = {(health, dice): 1.0}, {}, start
    moments = {Fraction(n, attack.speed) for attack in attacker.attacks for n in range(1, 20 * attack.speed + 1)}
    for time in sorted(moment for moment in moments if moment > start):
        healing, before = floor(time * target.regeneration) - floor(before * target.regeneration), time
        for attack in (attack for attack in attacker.attacks if (time * attack.speed).denominator == 1):
            hit = attack.accuracy / (attack.accuracy + target.dodge_against(attack))
            after = defaultdict(float)
            for (left, luck), chance in states.items():
                left = min(left + healing, target.health)
                paths = [(hit, luck, True)]
                paths += [((1 - hit) * hit, luck - 1, True), ((1 - hit) ** 2, luck - 1, False)] if luck else []
                paths += [] if luck else [(1 - hit, 0, False)]
                for share, luck_left, lands in paths:
                    rolls = range(1, 2 * attack.power + 1) if lands else [0]
                    for roll in rolls:
                        damage = ceil(Fraction(roll * attack.power, attack.power + 5 * target.armor_against(attack)))
                        damage *= 2 ** (ceil(time) - 10) if bout and time > 10 else 1
                        after[left - damage, luck_left] += chance * share / len(rolls)
            states, healing = after, 0
        times[time] = sum(chance for (left, _), chance in states.items() if left <= 0)
        states = {state: chance for state, chance in states.items() if state[0] > 0}
    return times | {99: sum(states.values())}


small = st.integers(0, 2)
small_attacks = st.builds(
    Attack, st.just("Jab"), st.sampled_from(AttackClass), st.sampled_from(AttackType), *[st.integers(1, 3)] * 3
)
small_builds = st.builds(
    Build,
    st.just("Small"),
    st.lists(small_attacks, min_size=1, max_size=2).map(tuple),
    *[small] * 5,
    st.integers(1, 9) | st.sampled_from([11, 12, 13, 49]),  # either side of a block's edge
    st.integers(0, 12),
)


@given(small_builds, small_builds, st.tuples(small, small), st.sampled_from([0, 9, 12, 19]), st.booleans(), st.data())
def test_odds_from_any_position_match_a_plain_enumeration(first, second, luck, rounds, bout, data):
    start = rounds + Fraction(data.draw(st.integers(0, first.attacks[0].speed)), first.attacks[0].speed)
    health = data.draw(st.integers(1, first.health)), data.draw(st.integers(1, second.health))
    expected = defaultdict(float)
    first_out = knockout_times(second, first, start, health[0], luck[1], bout)
    for x, x_chance in knockout_times(first, second, start, health[1], luck[0], bout).items():
        for y, y_chance in first_out.items():
            drawn = Outcome.TIMEOUT if x == 99 else Outcome.DOUBLE_KNOCKOUT
            expected[Outcome.FIRST if x < y else Outcome.SECOND if y < x else drawn] += x_chance * y_chance
    odds = odds_from(first, second, Position(start, health, luck), bout=bout)
    assert [odds.of(outcome) for outcome in Outcome] == pytest.approx([expected[o] for o in Outcome], abs=1e-9)


@given(st.integers(1, 360), st.integers(0, 360), st.floats(0.001, 1))
def test_the_chances_of_damage_are_those_of_the_dies_faces(power, armor, hit):
    attack = Attack("Blow", AttackClass.PHYSICAL, AttackType.MATTER, 1, 1, power)
    faces = mechanics.possible_damage(attack, armor)
    expected = [1 - hit, *np.bincount(faces)[1:] * hit / len(faces)]
    assert list(mechanics.damage_chances(attack, armor, hit)) == pytest.approx(expected, rel=1e-12)


@given(st.integers(1, 200), st.integers(1, 200), st.integers(0, 210), st.integers(0, 2))
def test_a_shot_after_healing_is_a_shift_and_numpys_convolution(power, health, healing, dice):
    attack = Attack("Blow", AttackClass.PHYSICAL, AttackType.MATTER, 1, 3, power)
    twin = Build("Twin", (attack,), defense=2, toughness=9, health=health)
    side = survival(twin, twin, dice, health)
    by_dice = {dice: np.eye(health)[0]}
    hit = np.array(mechanics.damage_chances(attack, 9, 1))
    for _ in range(4):
        after = defaultdict(float)
        for left, damage in by_dice.items():
            healed = np.bincount(np.maximum(np.arange(health) - healing, 0), damage, health)
            struck = np.convolve(healed, hit)[:health]
            after[left] += 0.6 * struck
            after[max(left - 1, 0)] += 0.4 * (0.6 * struck + 0.4 * healed if left else healed)
        by_dice = after
        assert side.take((0,), healing) == pytest.approx(sum(by_dice.values()).sum(), abs=1e-11)
