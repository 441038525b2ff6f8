from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.search import best_reply
from gladiators.rules.twist_fitting import fitted, fitted_by_health, starters_for
from gladiators.rules.twists import TWISTS
from gladiators.rules.validation import review
from tests import examples, strategies
from tests.hourly.arenas import SLOW, plain


def armed(count):
    return replace(SLOW, attacks=tuple(replace(SLOW.attacks[0], name=f"Hook {number}") for number in range(count)))


def aimed(accuracy):
    return replace(SLOW, attacks=(replace(SLOW.attacks[0], accuracy=accuracy),))


# The last that each allows, the first that it does not, and what it then says.
EDGES = {
    "featherweight": (plain("Edge", 1, 1, 328), plain("Edge", 1, 1, 329), "360"),
    "one-trick": (SLOW, armed(2), "exactly one attack, and this build has 2"),
    "bare-knuckles": (SLOW, replace(SLOW, willpower=1), "allows no Willpower"),
    "slow-motion": (plain("Edge", 2, 1, 1), plain("Edge", 3, 1, 1), "no Speed above 2, and this is 3"),
    "light-blows": (plain("Edge", 1, 20, 1), plain("Edge", 1, 21, 1), "no Power above 20, and this is 21"),
    "giants": (plain("Edge", 1, 1, 300), plain("Edge", 1, 1, 299), "Health 300 or more, and this is 299"),
    "healers": (replace(SLOW, regeneration=40), replace(SLOW, regeneration=39), "Regeneration 40 or more"),
    "stand-and-deliver": (SLOW, replace(SLOW, defiance=1), "allows no Defiance"),
    "glass-jaw": (plain("Edge", 1, 1, 60), plain("Edge", 1, 1, 61), "no Health above 60, and this is 61"),
    "blitz": (plain("Edge", 8, 1, 1), plain("Edge", 7, 1, 1), "Speed 8 or more, and this is 7"),
    "wild-swings": (aimed(5), aimed(6), "no Accuracy above 5, and this is 6"),
    "heavy-hands": (plain("Edge", 1, 50, 1), plain("Edge", 1, 49, 1), "Power 50 or more, and this is 49"),
    "arsenal": (armed(4), armed(3), "four attacks or more, and this build has 3"),
}


def test_the_daily_cup_takes_them_in_this_order():
    assert list(TWISTS) == ["open", *EDGES]


@pytest.mark.parametrize("key", EDGES)
def test_a_twist_allows_its_limit_and_names_what_is_past_it(key):
    within, past, message = EDGES[key]
    assert review(within.to_data(), twist=TWISTS[key]).problems == ()
    (problem,) = review(past.to_data(), twist=TWISTS[key]).problems
    assert message in problem.message
    assert TWISTS[key].allows(within)
    assert not TWISTS[key].allows(past)
    assert TWISTS["open"].allows(past)


@given(strategies.builds(), st.sampled_from(list(TWISTS.values())))
def test_any_build_can_be_made_to_fit_and_one_that_fits_is_left_alone(build, twist):
    made = fitted(build, twist)
    assert not review(made.to_data(), twist=twist).problems
    assert made.name == build.name
    assert fitted(made, twist) == made


@pytest.mark.parametrize("twist", TWISTS.values(), ids=TWISTS)
def test_the_ready_made_builds_and_the_search_keep_to_it(twist):
    found = best_reply([examples.build("duelist")], Random(1), 20, bout=True, twist=twist)
    assert all(twist.allows(build) for build in (found, *(each.build for each in starters_for(twist))))


@pytest.mark.parametrize(("key", "told"), [("giants", "Health 300 or more"), ("arsenal", "four attacks or more")])
def test_check_build_names_what_breaks_a_twist(key, told):
    path = str(examples.build_path("duelist"))
    call_command("check_build", path, twist="open", stdout=StringIO())
    with pytest.raises(CommandError, match=f"{TWISTS[key].name} needs {told}"):
        call_command("check_build", path, twist=key, stdout=StringIO())


@pytest.mark.parametrize(
    ("key", "change"),
    [("blitz", {"speed": 2}), ("heavy-hands", {"power": 10}), ("wild-swings", {"accuracy": 20}), ("arsenal", {})],
)
def test_a_level_that_health_paid_for_or_was_paid_by_is_mended_by_health_alone(key, change):
    twist = TWISTS[key]
    good = starters_for(twist)[0].build
    broken = replace(good, attacks=tuple(replace(each, **change) for each in good.attacks[:2]))
    made = fitted_by_health(replace(broken, health=twist.health_for(broken)), twist)
    assert made.attacks[:2] == good.attacks[:2]
    assert len(made.attacks) == len(good.attacks)
    assert made.health == good.health


@given(strategies.builds(), st.sampled_from(list(TWISTS.values())))
def test_any_build_can_be_mended(build, twist):
    assert twist.allows(fitted_by_health(build, twist))
