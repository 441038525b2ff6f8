import re
from dataclasses import replace
from fractions import Fraction
from html import escape
from math import ceil

import pytest
from hypothesis import given

from combat.rules.engine import fight
from combat.rules.events import BattleReport, Heal, Outcome, Shot
from combat.rules.narration import Narrator
from tests import examples, strategies

BUILDS = examples.build("duelist"), examples.build("cannon")
HALF = Fraction(1, 2)


def told(*events, builds=BUILDS, mark=str):
    rounds = Narrator(builds, 0, mark).rounds(BattleReport(Outcome.TIMEOUT, (1, 1), events))
    return [told.text for each in rounds for told in each.events]


@given(strategies.builds(6), strategies.builds(6), strategies.seeds, strategies.luck)
def test_every_event_is_told_once_in_its_round_and_always_alike(first, second, seed, luck):
    report = fight(first, second, seed, luck, bout=False)
    rounds = Narrator((first, second), seed).rounds(report)
    assert [each.number for each in rounds] == list(range(1, report.rounds + 1))
    assert tuple(told.event for each in rounds for told in each.events) == report.events
    assert all(ceil(told.event.time) == each.number for each in rounds for told in each.events)
    assert Narrator((first, second), seed).rounds(report) == rounds


def test_a_hit_gives_the_attack_the_damage_what_armor_stopped_and_what_is_left():
    (text,) = told(Shot(HALF, 0, 1, False, 30, 19, 77))
    assert re.fullmatch(r"Duelist .*Withering Aside\. It \w+ Cannon for 19\. That leaves 77\. Willpower .* 11\.", text)


def test_armor_that_stops_nothing_goes_unmentioned_and_a_knockout_is_called():
    (only_round,) = Narrator(BUILDS, 0).rounds(
        BattleReport(Outcome.FIRST, (1, 0), (Shot(HALF, 0, 0, False, 30, 30, 0),))
    )
    assert only_round.events[0].text.endswith("Cannon for 30. Cannon is down!")


def test_physical_attacks_are_dodged_and_mental_ones_deflected():
    assert all("dodges" in text for text in told(*[Shot(HALF, 0, 0, False, 0, 0, 9)] * 20))
    assert all("deflects" in text for text in told(*[Shot(HALF, 0, 1, False, 0, 0, 9)] * 20))


def test_luck_is_told_whether_or_not_it_helps():
    helped, wasted = told(Shot(HALF, 0, 0, True, 5, 5, 9), Shot(HALF, 0, 0, True, 0, 0, 9))
    assert re.search("Luck die.* for 5", helped)
    assert re.search("Luck die.*dodges", wasted)


def test_healing_gives_the_amount_and_the_new_health():
    assert re.fullmatch(r"Cannon \w+ 3( health)?, up to 40\.", told(Heal(HALF, 1, 3, 40))[0])


def test_the_same_event_is_told_in_varied_words():
    assert len(set(told(*[Shot(HALF, 0, 0, False, 30, 19, 77)] * 40))) > 10


@pytest.mark.parametrize(
    ("outcome", "health", "words"),
    [
        (Outcome.FIRST, (8, 0), "Duelist wins, knocking out Cannon in round 20 with 8 health"),
        (Outcome.SECOND, (0, 6), "Cannon wins, knocking out Duelist in round 20 with 6 health"),
        (Outcome.DOUBLE_KNOCKOUT, (0, 0), "Double knock-out!"),
        (Outcome.TIMEOUT, (8, 6), "Both still stand after round 20"),
    ],
)
def test_the_four_endings(outcome, health, words):
    report = BattleReport(outcome, health, (Shot(Fraction(20), 0, 0, False, 0, 0, health[1]),))
    assert words in Narrator(BUILDS, 0).ending(report)


def test_namesakes_are_told_apart_and_names_stay_text():
    build = replace(BUILDS[0], name="<i>{target}", attacks=(replace(BUILDS[0].attacks[0], name="<b>{0}"),))
    (text,) = told(Shot(HALF, 0, 0, False, 5, 5, 9), builds=(build, build), mark=escape)
    assert re.match(r"&lt;i&gt;\{target\} \(red\) .*&lt;b&gt;\{0\}\. .* &lt;i&gt;\{target\} \(blue\)", text)


def test_a_championship_round_says_how_it_multiplies_the_damage():
    shot = Shot(Fraction(20), 0, 0, False, 3, 3072, 5, multiplier=1024)
    (last_round,) = Narrator(BUILDS, 0).rounds(BattleReport(Outcome.TIMEOUT, (1, 5), (shot,)))
    assert last_round.heading == "Round 20: damage ×1,024"
    assert last_round.events[0].text.endswith("The round multiplied 3 by 1,024.")
