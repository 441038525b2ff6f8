import pytest
from django.template import Context, Template

from combat.rules.career import Career, with_fight
from combat.rules.versions import VERSION_3
from tests.contests.arenas import as_
from tests.site import words
from titles.rules.classes import WeightClass, class_by_fights
from titles.rules.prizes import Prize, prize_for_a_champion
from titles.rules.race import race_of, records_by_class


def career_of(results):
    recent = 0
    for each in results:
        recent = with_fight(recent, each == "W")
    return Career(results.count("W"), results.count("L"), recent_fights=recent)


@pytest.mark.parametrize(
    ("results", "marks", "line"),
    [
        ("", "..........", "5 more wins in its next 10 fights to contend"),
        ("WLWLLW", "WLWLLW....", "2 more wins in its next 4 fights to contend"),
        ("WWWWLLLLL", "WWWWLLLLL.", "1 more win in its next 1 fight to contend"),
        ("WWWWW", "WWWWW.....", "It has the wins to contend"),
        (
            "LLLLLL",
            "LLLLLL....",
            "This title is out of reach. 10 more wins in its next 14 fights to contend in Bronson",
        ),
        ("WL" * 5 + "LWW", "LWW.......", "3 more wins in its next 7 fights to contend"),
        ("L" * 38 + "WWL", "LLLLLLLWWL", "At least 23 more wins to contend in Mars"),
        ("L" * 35, "LLLLL.....", "At least 25 more wins to contend in Mars"),
    ],
)
def test_a_race_is_ten_marks_and_one_line(results, marks, line):
    career = career_of(results)
    weight_class = class_by_fights(career.fights)
    race = race_of(career, weight_class, False, 0, VERSION_3)
    assert "".join(mark[0].upper() if mark else "." for mark in race.marks) == marks
    page = Template('{% include "titles/partials/race.html" %}').render(Context({"race": race}))
    assert " ".join(page.split('class="to-go">')[1].split("<")[0].split()) == line


def test_a_champion_that_stays_past_the_limit_keeps_its_classs_ten():
    race = race_of(career_of("W" * 9 + "LWW"), WeightClass.VILLANOVA, True, 0, VERSION_3)
    assert (race.position, race.wins, race.losses) == ("champion", 9, 1)


def test_a_bout_counts_in_its_own_class_and_any_other_fight_by_its_number():
    battles = [("win", "")] * 10 + [("draw", ""), ("win", "villanova"), ("loss", ""), ("draw", "")]
    assert records_by_class(battles) == {"villanova": {"win": 11, "draw": 1}, "bronson": {"loss": 1, "draw": 1}}


def test_what_a_champion_has_at_stake():
    prizes = [prize_for_a_champion(*each) for each in ((1, False), (2, False), (1, True), (5, True))]
    assert prizes == [Prize.SECOND_BOX, Prize.BELT, Prize.DEFENSE, Prize.DEFENSE]


def test_the_race_is_on_the_profile_the_stable_and_home(eve):
    eve.set_record("Vera", 3, 3)
    eve.close_again()
    for path in eve["Vera"].get_absolute_url(), "/stable/", "/":
        assert "it has won 3 and lost 3. 2 more wins in its next 4 fights to contend" in words(as_("ann").get(path))
