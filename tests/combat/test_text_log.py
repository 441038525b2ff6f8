"""The words of log.txt, which is a released format."""

import re
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256

import pytest

from combat.rules.events import BattleReport, Heal, Outcome, Shot
from combat.rules.text_log import TextLog
from combat.transcript import Transcript
from tests import examples

BUILDS = examples.build("duelist"), examples.build("cannon")
HALF = Fraction(1, 2)


def told(*events, builds=BUILDS):
    lines = TextLog(builds, 0).rounds(BattleReport(Outcome.TIMEOUT, (1, 1), events), in_beats=False)
    return [line.partition("] ")[2] for line in lines if line.startswith("[")]


@pytest.mark.parametrize(("bout", "fingerprint"), [(False, "31e28d8d8693c142"), (True, "02549624543a98dd")])
def test_the_words_and_their_order_of_draws_are_those_that_were_released(bout, fingerprint):
    names = "duelist", "cannon", "tortoise", "glass3", "juggler"
    pairings = [(examples.build(first), examples.build(second)) for first in names for second in names]
    texts = [Transcript.fought(builds, (3, 1), seed, bout=bout).to_text() for seed, builds in enumerate(pairings)]
    assert sha256("".join(texts).encode()).hexdigest()[:16] == fingerprint


def test_a_hit_gives_the_attack_the_damage_what_armor_stopped_and_what_is_left():
    (text,) = told(Shot(HALF, 0, 1, False, 30, 19, 77))
    assert re.fullmatch(r"Duelist .*Withering Aside and \w+ Cannon for 19 \(Willpower .* 11\), leaving 77\.", text)


def test_armor_that_stops_nothing_goes_unmentioned_and_a_knockout_is_called():
    (text,) = told(Shot(HALF, 0, 0, False, 30, 30, 0))
    assert text.endswith("Cannon for 30. Cannon is down!")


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
    assert len(set(told(*[Shot(HALF, 0, 0, False, 30, 19, 77)] * 20))) > 10


@pytest.mark.parametrize(
    ("outcome", "health", "words"),
    [
        (Outcome.FIRST, (8, 0), "Duelist wins, knocking out Cannon in round 20 with 8 health"),
        (Outcome.SECOND, (0, 6), "Cannon wins, knocking out Duelist in round 20 with 6 health"),
        (Outcome.DOUBLE_KNOCKOUT, (0, 0), "Double knock-out!"),
        (Outcome.TIMEOUT, (8, 6), "both still stand after 20 rounds"),
    ],
)
def test_the_four_endings(outcome, health, words):
    report = BattleReport(outcome, health, (Shot(Fraction(20), 0, 0, False, 0, 0, health[1]),))
    assert words in TextLog(BUILDS, 0).ending(report)


def test_namesakes_are_told_apart_and_names_stay_text():
    build = replace(BUILDS[0], name="<i>{target}", attacks=(replace(BUILDS[0].attacks[0], name="<b>{0}"),))
    (text,) = told(Shot(HALF, 0, 0, False, 5, 5, 9), builds=(build, build))
    assert re.match(r"<i>\{target\} \(red\) .*<b>\{0\} .* <i>\{target\} \(blue\)", text)
