from fractions import Fraction

import pytest
from hypothesis import given

from combat.rules.analysis import Chance, is_a_turn
from combat.rules.beats import LONGEST_FIGHT_MS, beats_of, pace
from combat.rules.engine import fight
from combat.rules.events import BattleReport, Outcome, Shot
from combat.rules.narration import Narrator
from combat.transcript import Transcript
from tests import examples, strategies

BUILDS = examples.build("duelist"), examples.build("cannon")
OVERKILL = BattleReport(
    Outcome.FIRST,
    (90, 0),
    (
        Shot(Fraction(1), 0, 0, False, 300, 300, 0),
        Shot(Fraction(1), 0, 1, True, 20, 20, 0),
        Shot(Fraction(1), 1, 0, False, 36, 36, 90),
    ),
)


@given(strategies.builds(6), strategies.builds(6), strategies.seeds, strategies.luck)
def test_beats_hold_every_shot_end_as_the_battle_did_and_fit_the_time(first, second, seed, luck):
    report = fight(first, second, seed, luck, bout=False)
    beats = beats_of((first, second), luck, report)
    assert sum(len(action.shots) for beat in beats for action in beat.actions) == report.shots
    assert len({beat.position.time for beat in beats}) == len(beats)
    assert beats[-1].position.health == report.health
    assert beats[-1].events == len(report.events)
    lengths = pace(beats)
    assert sum(lengths) <= LONGEST_FIGHT_MS
    assert lengths[-1] == max(lengths)


def test_nobody_falls_until_every_shot_of_the_moment_is_told():
    (told,) = Narrator(BUILDS, 0).rounds(OVERKILL)
    assert [each.text.count("is down!") for each in told.events] == [0, 0, 1]
    assert told.events[-1].text.endswith("That leaves 90. Cannon is down!")


@pytest.mark.parametrize(("version", "falls"), [(1, 2), (2, 1)])
def test_a_released_log_keeps_its_text(version, falls):
    assert Transcript(BUILDS, (1, 0), 0, OVERKILL, version, bout=False).to_text().count("is down!") == falls


@pytest.mark.parametrize(
    ("before", "after", "turned"), [(0.75, 0.8, False), (0.7, 0.95, False), (0.45, 0.55, False), (0.3, 0.6, True)]
)
def test_a_turning_point_is_a_big_swing_while_the_result_was_in_doubt(before, after, turned):
    assert is_a_turn(Chance(0, 0, before, 1 - before), Chance(1, 1, after, 1 - after), Outcome.FIRST) is turned
