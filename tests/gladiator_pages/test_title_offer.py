"""The panel in which an owner takes or declines a title shot."""

import pytest

from tests.contests.arenas import as_
from tests.fight_night.arenas import skip_the_night
from tests.site import words


def panel(eve):
    said = words(skip_the_night(as_("dee")).get(eve["Bea"].get_absolute_url()))
    return said.partition("Take the title shot?")[2].partition("Scouting report")[0]


def choose(eve, instruction):
    as_("dee").post(f"{eve['Bea'].get_absolute_url()}orders/", {"instruction": instruction})


@pytest.mark.parametrize(
    "fact",
    [
        "Bea may fight this champion for the Bronson title.",
        "Boris by bob Your chance to win is 0%, and to lose 100%.",
        "fight night",
        "If you do nothing, it takes the shot.",
    ],
)
def test_it_says_what_is_offered_the_odds_when_and_what_happens_by_default(eve, fact):
    assert fact in panel(eve)


def test_it_shows_a_choice_at_once_and_after_the_hour_has_taken_it_up(eve):
    choose(eve, "decline_shots")
    assert "You have chosen to decline the shot." in panel(eve)
    eve.play()
    assert "You chose earlier to decline title shots. If you do nothing, it declines this one." in panel(eve)
    choose(eve, "take_shots")
    assert "You have chosen to take the shot." in panel(eve)
