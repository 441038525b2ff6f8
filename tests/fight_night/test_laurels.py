"""The laurels for a right guard and for picks."""

import pytest

from arena_site.fight_night.models import Pick
from arena_site.laurels.awarding import laurels_awarded
from arena_site.laurels.player_laurels import laurels_of
from combat.models import Battle, Hour
from tests.contests.arenas import player
from titles.rules.classes import CLASSES


def earned_by(name):
    list(laurels_awarded())
    return set(player(name).laurels.exclude(earned_at=None).values_list("key", flat=True))


def picked(eve, *nights):
    """Each night is a string with a mark for each class from Villanova up: + right, - wrong, and 0 void."""
    for marks in nights:
        eve.play()
        for weight_class, mark in reversed(list(zip(CLASSES, marks, strict=False))):
            fight = {"gladiator": eve["Bea"], "opponent": eve["Boris"], "battle": eve.title_fight()}
            points = {"+": 40, "-": 0, "0": None}[mark]
            Pick.objects.create(
                player=player("zed"),
                weight_class=weight_class,
                night=Hour.objects.last(),
                is_settled=True,
                points=points,
                **fight,
            )
        earned_by("zed")
    return earned_by("zed")


@pytest.mark.parametrize(
    ("chance", "guard", "is_earned"), [(0.3, "psi", True), (0.6, "psi", False), (0.3, "matter", False)]
)
def test_a_title_fight_won_as_the_underdog_with_the_right_guard(eve, chance, guard, is_earned):
    eve.seal("Bea", "psi", "psi")
    eve.seal("Boris", "matter", guard)
    eve.play()
    Battle.objects.filter(weight_class="bronson").update(first_chance=1 - chance, second_chance=chance)
    Battle.objects.filter(weight_class="villanova").update(plans=None)
    assert ("right-guard" in earned_by("bob")) == is_earned


@pytest.mark.parametrize(
    ("nights", "laurels"),
    [
        (["++", "+0", "++"], {"five-picks"}),
        (["-++", "++", "+-"], {"five-picks"}),
        (["++-", "++", "++"], set()),
        (["++0+"], {"clean-sweep"}),
        (["+++-"], set()),
        (["++0"], set()),
    ],
)
def test_five_right_picks_running_and_a_night_of_three_or_more_all_right(eve, nights, laurels):
    assert picked(eve, *nights) == laurels


def test_a_run_of_picks_that_has_ended_is_no_longer_progress(eve):
    picked(eve, "++", "+-+")
    zed = player("zed")
    assert {each.definition.key: each.marks for each in laurels_of(zed, zed.pk).nearest}["five-picks"] == 1
