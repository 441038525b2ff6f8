from dataclasses import replace

import pytest

from combat.rules.career import Career
from combat.rules.meetings import Meetings
from combat.rules.versions import VERSION_1, VERSION_2
from titles.rules.classes import WeightClass
from titles.rules.division import Division
from titles.rules.eligibility import Entrant
from titles.rules.outlook import CONTENDERS_SHOWN, Prospect, outlook
from titles.rules.timing import hours_to_title_fight


def entrant(number, wins, owner=None):
    return Entrant(number, owner or number, Career(wins, 100))


def test_those_in_line_are_found_behind_any_number_who_are_passed_over():
    champion, meetings = entrant(1, 300), Meetings()
    contenders = [entrant(number, 300 - number) for number in range(2, 80)]
    for other in [*contenders[:30], contenders[-1]] * 10:
        meetings.add(champion.id, other.id)
    picture = outlook(Division(WeightClass.MARS, contenders, meetings, champion, rules=VERSION_1), [])
    assert {prospect for _, prospect, _ in picture.contenders} == {Prospect.MET_OUT}
    assert [row[0] for row in picture.in_line] == list(range(32, 32 + CONTENDERS_SHOWN))
    assert [row[0] for row in picture.passed_over] == [*range(2, 32), 79]


def test_for_an_unclaimed_title_it_is_the_named_challenger_that_others_must_be_able_to_fight():
    leader, named, third = entrant(1, 40, owner=9), entrant(2, 39, owner=9), entrant(3, 38)
    division = Division(WeightClass.MARS, [leader, named, third], Meetings(), rules=VERSION_1)
    assert outlook(division, []).seat == 1
    assert outlook(division, []).passed_over == (((2, Prospect.STABLEMATE),))
    picture = outlook(replace(division, named_challenger=named), [])
    assert picture.seat == 3
    assert picture.to_face == 2
    assert picture.passed_over == (((1, Prospect.STABLEMATE),))


@pytest.mark.parametrize(
    ("rules", "hour", "dispute_first", "hours"),
    [(VERSION_1, 7, 0, 0), (VERSION_1, 7, 1, 1), (VERSION_2, 6, 0, 0), (VERSION_2, 7, 0, 4), (VERSION_2, 6, 1, 5)],
)
def test_how_long_bronson_waits_for_a_title_fight(rules, hour, dispute_first, hours):
    assert hours_to_title_fight(WeightClass.BRONSON, hour, rules, dispute_first) == hours
