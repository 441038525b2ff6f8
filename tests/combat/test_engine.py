from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given

from combat.rules.engine import fight
from combat.rules.events import Heal, Outcome, Shot
from combat.rules.log_format import decode_log, encode_log
from tests import examples, strategies


@pytest.mark.parametrize("case", examples.rows("battles"), ids=lambda c: f"{c['first']}-{c['second']}-{c['seed']}")
def test_worked_battles(case):
    report = fight(
        examples.build(case["first"]), examples.build(case["second"]), case["seed"], tuple(case["luck"]), bout=False
    )
    told = report.to_data()
    assert all(told[key] == case[key] for key in ("outcome", "time", "health", "shots"))


@given(strategies.builds(), strategies.builds(), strategies.seeds, strategies.luck)
def test_any_two_builds_fight_to_an_end_that_the_events_explain(first, second, seed, luck):
    report = fight(first, second, seed, luck, bout=False)
    health, spent = [first.health, second.health], Counter()
    for event in report.events:
        if isinstance(event, Heal):
            health[event.fighter] += event.amount
            assert event.health == health[event.fighter] <= (first, second)[event.fighter].health
        else:
            health[1 - event.fighter] = max(health[1 - event.fighter] - event.damage, 0)
            assert event.health == health[1 - event.fighter]
            assert (1 <= event.damage <= event.roll) if event.hit else event.damage == 0
            spent[event.fighter] += event.luck
    assert tuple(health) == report.health
    assert all(spent[side] <= luck[side] for side in (0, 1))
    assert (report.outcome is Outcome.TIMEOUT) == all(health)
    assert report.time == 20 if all(health) else 0 < report.time <= 20
    assert decode_log(encode_log(report.events), bout=False) == report.events
    assert fight(first, second, seed, luck, bout=False) == report


@pytest.mark.parametrize("name", ["duelist", pytest.param("juggler", marks=pytest.mark.slow), "cannon"])
def test_neither_side_is_favored_in_a_mirror_match(name):
    build = examples.build(name)
    outcomes = Counter(fight(build, build, seed, bout=False).outcome for seed in range(1500))
    decided = outcomes[Outcome.FIRST] + outcomes[Outcome.SECOND]
    assert abs(outcomes[Outcome.FIRST] - outcomes[Outcome.SECOND]) < 3.5 * decided**0.5


def test_thirds_and_ninths_meet_at_one_moment():
    report = fight(examples.build("tin3"), examples.build("glass9"), 0, bout=False)
    at_the_end = [event.fighter for event in report.events if isinstance(event, Shot) and event.time == report.time]
    assert report.time == Fraction(1, 3)
    assert at_the_end == [0, 1]


@pytest.mark.parametrize(("seed", "luck"), [(-1, (0, 0)), (2**53, (0, 0)), (0, (16, 0)), (0, (0, -1))])
def test_seeds_and_luck_out_of_range_are_refused(seed, luck):
    with pytest.raises(ValueError, match="must be from 0"):
        fight(examples.build("duelist"), examples.build("cannon"), seed, luck, bout=False)
