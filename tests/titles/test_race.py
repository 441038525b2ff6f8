import pytest
from django.template import Context, Template

from combat.rules.career import Career, with_fight
from combat.rules.versions import VERSION_3
from tests.contests.arenas import as_
from tests.site import words
from titles.rules.class_progress import race_of, records_by_class
from titles.rules.classes import WeightClass, class_by_fights
from titles.rules.prizes import Stake, prize_for_a_champion


def career_of(results):
    recent = 0
    for each in results:
        recent = with_fight(recent, each == "W")
    return Career(results.count("W"), results.count("L"), recent_fights=recent)


@pytest.mark.parametrize(
    ("results", "marks", "line"),
    [
        ("", "..........", "It must win 5 of its next 10 fights to get in line for the Villanova title."),
        ("WLWLLW", "WLWLLW....", "It must win 2 of its next 4 fights to get in line for the Villanova title."),
        ("WWWWLLLLL", "WWWWLLLLL.", "It must win its next fight to get in line for the Villanova title."),
        ("WWWWW", "WWWWW.....", "It has won enough to be in line for the title."),
        (
            "LLLLLL",
            "LLLLLL....",
            "This class's title is out of reach. "
            "It must win 10 of its next 14 fights to get in line for the Bronson title.",
        ),
        ("WL" * 5 + "LWW", "LWW.......", "It must win 3 of its next 7 fights to get in line for the Bronson title."),
        ("L" * 38 + "WWL", "LLLLLLLWWL", "It needs at least 23 more wins to get in line for the Mars title."),
        ("L" * 35, "LLLLL.....", "It needs at least 25 more wins to get in line for the Mars title."),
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
    assert race.position == "champion"
    assert race.wins == 9
    assert race.losses == 1


def test_a_bout_counts_in_its_own_class_and_any_other_fight_by_its_number():
    battles = [("win", "")] * 10 + [("draw", ""), ("win", "villanova"), ("loss", ""), ("draw", "")]
    assert records_by_class(battles) == {"villanova": {"win": 11, "draw": 1}, "bronson": {"loss": 1, "draw": 1}}


def test_what_a_champion_has_at_stake():
    prizes = [prize_for_a_champion(*each) for each in ((1, False), (2, False), (1, True), (5, True))]
    assert prizes == [Stake.SECOND_BOX, Stake.BELT, Stake.DEFENSE, Stake.DEFENSE]


def test_the_race_is_on_the_profile_the_stable_and_home(eve):
    eve.set_record("Vera", 3, 3)
    eve.close_again()
    for path in eve["Vera"].get_absolute_url(), "/stable/", "/":
        assert "it has won 3 and lost 3." in words(as_("ann").get(path))
        assert "It must win 2 of its next 4" in words(as_("ann").get(path))
