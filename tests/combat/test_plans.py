"""Plans: what one does to a build, the lot, and the odds over all pairs of them."""

import json
from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.engine import fight
from combat.rules.events import Outcome
from combat.rules.odds import exact_odds
from combat.rules.plan_odds import PlanOdds
from combat.rules.plans import EVERY_PLAN, Choice, Plan, as_fought, completed, lots_for, weak_spot
from gladiators.rules.build import AttackType
from gladiators.rules.random_builds import generate_build
from tests import examples

MATTER, ENERGY, PSI = AttackType
cases = pytest.mark.parametrize("case", examples.rows("plans"), ids=lambda case: f"{case['first']}-{case['second']}")


def builds_of(case):
    return examples.build(case["first"]), examples.build(case["second"])


def chances(odds):
    return pytest.approx({outcome.value: odds.of(outcome) for outcome in Outcome}, abs=2e-9)


def run(command, *options):
    call_command(command, *map(examples.build_path, ("duelist", "cannon")), *options, stdout=(out := StringIO()))
    return out.getvalue()


@cases
def test_the_obvious_types_and_the_odds_by_lot_are_those_of_the_worked_example(case):
    first, second = builds_of(case)
    assert [weak_spot(second), weak_spot(first)] == case["obvious"]["strike"]
    assert [weak_spot(first), weak_spot(second)] == case["obvious"]["guard"]
    assert case["odds_by_lot"] == chances(PlanOdds(first, second, tuple(case["luck"])).by_lot())


@cases
def test_a_planned_fight_has_the_odds_and_the_ending_of_the_worked_example(case):
    builds, luck = builds_of(case), tuple(case["luck"])
    for each in case["fights"]:
        plans = [Plan.from_data(plan | {"sealed": []}) for plan in each["plans"]]
        assert each["odds"] == chances(PlanOdds(*builds, luck).under(*plans))
        report = fight(*as_fought(builds, plans), each["seed"], luck, bout=True).to_data()
        for key in "outcome", "time", "health", "shots":
            assert report[key] == each[key]


@given(
    st.integers(0, 10**6),
    st.integers(0, 6),
    st.integers(0, 6),
    st.sampled_from(EVERY_PLAN),
    st.sampled_from(EVERY_PLAN),
)
def test_the_shared_curves_give_the_odds_of_the_two_planned_builds(seed, first_luck, second_luck, one, other):
    rng, luck = Random(seed), (first_luck, second_luck)
    builds = generate_build(rng), generate_build(rng)
    found, expected = (
        PlanOdds(*builds, luck).under(one, other),
        exact_odds(*as_fought(builds, (one, other)), luck, bout=True),
    )
    assert {outcome.value: found.of(outcome) for outcome in Outcome} == chances(expected)
    assert found.knockout_by_round == pytest.approx(expected.knockout_by_round, abs=2e-9)


def test_the_lot_gives_the_obvious_type_half_the_draws_and_the_halves_are_independent():
    duelist, cannon = map(examples.build, ("duelist", "cannon"))
    drawn = Counter(completed(Choice(), duelist, cannon, seed) for seed in range(16))
    assert lots_for(cannon) == (MATTER, ENERGY, PSI, ENERGY)
    assert drawn[Plan(ENERGY, PSI, ())] == 4
    assert drawn[Plan(ENERGY, MATTER, ())] == 2
    assert drawn[Plan(PSI, ENERGY, ())] == 1


def test_a_sealed_half_is_kept_and_only_the_other_is_drawn():
    duelist, cannon = map(examples.build, ("duelist", "cannon"))
    drawn = {completed(Choice(guard=MATTER), duelist, cannon, seed) for seed in range(16)}
    assert drawn == {Plan(strike, MATTER, ("guard",)) for strike in AttackType}


def test_the_range_narrows_as_halves_are_sealed():
    odds = PlanOdds(examples.build("duelist"), examples.build("cannon"), (1, 0))
    against_each = [odds.under(Plan(PSI, ENERGY), other).first for other in EVERY_PLAN]
    assert odds.range_for(Choice(PSI, ENERGY)) == (min(against_each), max(against_each))
    assert odds.range_for(Choice())[1] > max(against_each)


def test_the_commands_repeat_a_title_fight():
    options = "--bout", "--luck", "1", "0", "--plans", "energy/psi", " Psi / ENERGY"
    battle = json.loads(run("fight", *options, "--seed", "2027", "--json"))
    assert battle["health"] == [42, 0]
    assert battle["rules_version"] == 4
    assert battle["builds"][0] == examples.build("duelist").to_data()
    assert battle["plans"][1] == {"strike": "psi", "guard": "energy", "sealed": ["strike", "guard"]}
    assert "Plan: Duelist strikes with energy and guards against psi." in run("fight", *options)
    assert json.loads(run("odds", *options, "--json"))["first"] == pytest.approx(0.5644447508)


@pytest.mark.parametrize("command", ["fight", "odds"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--plans psi/psi psi/psi", "--plans needs --bout"),
        ("--bout --plans psi psi/psi", '"psi" is not STRIKE/GUARD'),
        ("--bout --plans psi/psi fire/psi", "each is matter, energy or psi"),
    ],
)
def test_the_commands_say_what_is_wrong_with_a_plan(command, options, message):
    with pytest.raises(CommandError, match=message):
        run(command, *options.split())
