import pytest

from arena_site.hourly.rules.battle_order import BATTLES_PER_HOUR, Dismissal, battle_order, derived_seed
from combat.rules.events import Outcome
from combat.rules.versions import VERSION_2, VERSION_3
from tests import examples
from titles.rules.classes import WeightClass


def title_case(name):
    return next(case for case in examples.rows("titles") if case["name"] == name)


@pytest.mark.parametrize("case", examples.rows("hours"), ids=lambda case: case["name"])
def test_worked_hours(case):
    roster, fought = examples.roster_of(case), []
    for match in battle_order(roster, limit=case["battles_per_hour"]):
        roster.record(match.pairing, Outcome.SECOND)
        fought.append(examples.lettered(match.pairing))
    assert fought == case["expect"]


@pytest.mark.parametrize("case", examples.rows("hours_2"), ids=lambda case: case["name"])
def test_worked_hours_of_version_2(case):
    roster, bouts = examples.roster_of(case, VERSION_2), []
    held = sorted(map(chr, roster.held()))
    for match in battle_order(roster, limit=BATTLES_PER_HOUR):
        roster.record(match.pairing, Outcome.SECOND)
        if match.pairing.weight_class:
            bouts.append(examples.lettered(match.pairing) | {"class": match.pairing.weight_class})
    assert {"held": held, "bouts": bouts} == case["expect"]


@pytest.mark.parametrize("case", examples.rows("hours_3"), ids=lambda case: case["name"])
@pytest.mark.parametrize("is_interrupted", [False, True])
def test_worked_hours_of_version_3(case, is_interrupted):
    roster, fought = examples.roster_of(case, VERSION_3), []
    held, steps = sorted(map(chr, roster.held())), battle_order(roster, limit=BATTLES_PER_HOUR)
    while match := next(steps, None):
        roster.record(match.pairing, Outcome.SECOND)
        fought.append(match.pairing)
        if is_interrupted:
            steps = battle_order(roster, match.place, list(fought), limit=BATTLES_PER_HOUR)
    battles = [examples.lettered(each) | {"class": each.weight_class} for each in fought]
    assert {"held": held, "battles": battles} == case["expect"]


def test_a_stranded_named_challenger_stands_down_and_moves_up():
    roster = examples.roster_of(title_case("a named challenger with nobody to fight"))
    step = next(battle_order(roster, limit=BATTLES_PER_HOUR))
    assert step == Dismissal(WeightClass.VILLANOVA, 4)
    roster.dismiss_challenger(step.weight_class)
    assert roster.class_of(ord("B")) is WeightClass.BRONSON
    assert roster.held() == {}


def test_withdrawing_a_champion_leaves_the_named_challenger_its_fight():
    roster = examples.roster_of(title_case("the named challenger keeps its shot"))
    (change,) = roster.withdraw(ord("A"))
    roster.take_ranks()
    assert change.ending == "withdrawn"
    assert examples.lettered(next(battle_order(roster, limit=BATTLES_PER_HOUR)).pairing) == {
        "kind": "title",
        "first": "B",
        "second": "C",
    }


def test_seeds_differ_by_slot_and_secret_and_fit_the_range():
    seeds = {derived_seed(secret, slot) for secret in ("a", "b") for slot in range(100)}
    assert len(seeds) == 200
    assert max(seeds) < 2**53
