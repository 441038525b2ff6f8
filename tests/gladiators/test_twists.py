from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.search import best_reply
from gladiators.rules.fitting import fitted, starters_for
from gladiators.rules.twists import TWISTS
from gladiators.rules.validation import review
from tests import examples, strategies
from tests.hourly.arenas import SLOW, plain

TWO_ATTACKS = replace(SLOW, attacks=(*SLOW.attacks, replace(SLOW.attacks[0], name="Hook")))
# The last that each allows, the first that it does not, and what it then says.
EDGES = {
    "featherweight": (plain("Edge", 1, 1, 328), plain("Edge", 1, 1, 329), "360"),
    "one-trick": (SLOW, TWO_ATTACKS, "exactly one attack, and this build has 2"),
    "bare-knuckles": (SLOW, replace(SLOW, willpower=1), "allows no Willpower"),
    "slow-motion": (plain("Edge", 2, 1, 1), plain("Edge", 3, 1, 1), "no Speed above 2, and this is 3"),
    "light-blows": (plain("Edge", 1, 20, 1), plain("Edge", 1, 21, 1), "no Power above 20, and this is 21"),
    "giants": (plain("Edge", 1, 1, 300), plain("Edge", 1, 1, 299), "Health 300 or more, and this is 299"),
    "healers": (replace(SLOW, regeneration=40), replace(SLOW, regeneration=39), "Regeneration 40 or more"),
}


def test_the_daily_cup_takes_them_in_this_order():
    assert list(TWISTS) == ["open", *EDGES]


@pytest.mark.parametrize("key", EDGES)
def test_a_twist_allows_its_limit_and_names_what_is_past_it(key):
    within, past, message = EDGES[key]
    assert review(within.to_data(), twist=TWISTS[key]).problems == ()
    (problem,) = review(past.to_data(), twist=TWISTS[key]).problems
    assert message in problem.message
    assert (TWISTS[key].allows(within), TWISTS[key].allows(past), TWISTS["open"].allows(past)) == (True, False, True)


@given(strategies.builds(), st.sampled_from(list(TWISTS.values())))
def test_any_build_can_be_made_to_fit_and_one_that_fits_is_left_alone(build, twist):
    made = fitted(build, twist)
    assert not review(made.to_data(), twist=twist).problems
    assert (made.name, fitted(made, twist)) == (build.name, made)


@pytest.mark.parametrize("twist", TWISTS.values(), ids=TWISTS)
def test_the_ready_made_builds_and_the_search_keep_to_it(twist):
    found = best_reply([examples.build("duelist")], Random(1), 20, bout=True, twist=twist)
    assert all(twist.allows(build) for build in (found, *(each.build for each in starters_for(twist))))


def test_check_build_names_what_breaks_a_twist():
    path = str(examples.build_path("duelist"))
    call_command("check_build", path, twist="open", stdout=StringIO())
    with pytest.raises(CommandError, match="Giants needs Health 300 or more"):
        call_command("check_build", path, twist="giants", stdout=StringIO())
