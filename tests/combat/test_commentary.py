"""The captions that call a fight."""

from dataclasses import replace
from fractions import Fraction

from combat.rules.beats import beats_of
from combat.rules.commentary import Commentator
from combat.rules.events import BattleReport, Heal, Outcome, Shot
from tests.hourly.arenas import plain

BUILDS = plain("Ann", 1, 50, 100), plain("Bob", 1, 50, 100)


def called(*moments, builds=BUILDS):
    """Each moment lists its events: a fighter and its damage, which is 0 for a miss, or below 0 for healing."""
    health, events = [100, 100], []
    for time, moment in enumerate(moments, 1):
        for fighter, damage, *luck in moment:
            if damage < 0:
                health[fighter] -= damage
                events.append(Heal(Fraction(time), fighter, -damage, health[fighter]))
            else:
                health[1 - fighter] = max(health[1 - fighter] - damage, 0)
                events.append(Shot(Fraction(time), fighter, 0, bool(luck), damage, damage, health[1 - fighter]))
    report = BattleReport(Outcome.TIMEOUT, tuple(health), tuple(events))
    return Commentator(builds).captions(beats_of(builds, (1, 1), report))


def test_it_says_what_each_blow_means():
    assert called([(0, 0)], [(0, 10)], [(1, 20)], [(1, 2)], [(0, 0), (0, 0)], [(0, 7, "luck")], [(0, 40)]) == [
        "Ann misses with Jab.",
        "Ann strikes first, with Jab for 10.",
        "Bob takes the lead with Jab!",
        "Jab barely scratches Ann.",
        "Ann misses with every shot.",
        "Ann lands Jab for 7. Luck gave it a second try.",
        "Ann rocks Bob with Jab, for 40!",
    ]


def test_a_fighter_that_is_nearly_down_is_the_news():
    assert called([(0, 70)], [(0, 26), (0, 0)], [(0, 0)], [(1, -40), (1, 0)])[1:] == [
        "Jab leaves Bob hanging on, with 4 Health!",
        "Ann misses, and Bob survives on 4 Health!",
        "Bob heals its way out of danger! Bob misses with Jab.",
    ]


def test_the_finishing_blow_is_told_last():
    assert called([(0, 100), (1, 0)]) == ["Bob misses with Jab. Ann finishes it with Jab! Bob is down!"]
    assert called([(0, 100), (1, 100)]) == ["They knock each other out!"]


def test_a_name_is_never_read_as_a_placeholder():
    builds = replace(BUILDS[0], name="{health}"), BUILDS[1]
    assert called([(0, 0)], builds=builds) == ["{health} misses with Jab."]
