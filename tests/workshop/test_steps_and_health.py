"""Lowering and raising a level, the Health that pays for it, and what stands beside the fields."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.http import QueryDict

from gladiators.rules.build import HEALTH, TRAITS
from gladiators.rules.costs import points
from gladiators.rules.starters import STARTERS
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import OPEN, TWISTS
from gladiators.sheet import Sheet
from gladiators.sheet_edits import step_level
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")

ALL_ROUNDER = STARTERS[0].build


def posted(sheet, **changes):
    """As a browser without scripts sends it."""
    return dict(QueryDict(sheet.to_query()).lists()) | {"health_shown": sheet.values["health"]} | changes


def after(client, sheet, address="/build/", **changes):
    return client.post(address, posted(sheet, **changes)).context["sheet"]


def levels_of(sheet):
    fields = [*sheet.fields.values(), *(field for row in sheet.rows for field in row.fields.values())]
    return {field.name: field for field in fields if field.stepper}


@pytest.mark.parametrize("style", STARTERS, ids=lambda style: style.key)
def test_three_taps_on_any_plus_leave_a_ready_made_build_legal(style):
    for name in levels_of(Sheet.of(style.build).under(OPEN)).keys() - {"health"}:
        sheet = Sheet.of(style.build).under(OPEN)
        for _ in range(3):
            step_level(sheet, name, 1)
        assert sheet.under(OPEN).errors == {}
        assert sheet.cost.total == 720


@pytest.mark.parametrize("twist", TWISTS.values(), ids=TWISTS)
def test_a_tap_costs_what_it_says_and_never_breaks_the_twist(twist):
    rng = Random(twist.key)
    for style in starters_for(twist):
        sheet = Sheet.of(style.build).under(twist)
        sheet.is_tied, sheet.has_the_rest_in_health = rng.random() < 0.5, False
        for _ in range(25):
            field, by = rng.choice(list(levels_of(sheet).values())), rng.choice((1, -1))
            before, stepper = sheet.cost.total, field.stepper
            has_moved = step_level(sheet, field.name, by)
            if by > 0:
                assert sheet.cost.total - before == stepper.cost * stepper.can_raise * has_moved
            assert sheet.against_the_twist == []


@pytest.mark.parametrize("twist", TWISTS.values(), ids=TWISTS)
def test_every_plus_stops_at_the_budget_and_no_sooner(twist):
    rng = Random(twist.key)
    for style in starters_for(twist):
        sheet = Sheet.of(style.build).under(twist)
        sheet.is_tied &= rng.random() < 0.5
        name = rng.choice(list(levels_of(sheet)))
        while levels_of(sheet)[name].stepper.can_raise and step_level(sheet, name, 1):
            assert not sheet.under(twist).cost.overspent
        if (stepper := levels_of(sheet)[name].stepper).can_raise:
            can_give = sheet.review.build.health - twist.limit_on(HEALTH).lowest if name != "health" else 0
            assert stepper.cost > sheet.cost.unspent + can_give


def test_without_javascript_a_plus_that_stops_says_what_to_lower(client):
    page = client.post("/build/", posted(Sheet.of(ALL_ROUNDER), action="raise:health"))
    assert page.context["sheet"].cost.total == 720
    assert page.context["stopped"] == "There are no points left for that. Lower Power or another level first."


@pytest.mark.parametrize("level", ["", "12,5", "9999", "-1", "1.5"])
def test_the_bar_gives_no_total_while_a_level_cannot_be_read(client, level):
    bar = site.words(client.post("/build/total/", site.form(toughness=level)))
    assert bar.startswith("? of 720 points Check Toughness.")


def test_health_stays_as_it_came_until_something_changes_and_then_takes_the_rest(client):
    sheet = after(client, Sheet.of(replace(ALL_ROUNDER, health=100)), action="check", name="Renamed")
    assert sheet.values["health"] == "100"
    sheet = after(client, sheet, action="raise:defense")
    assert sheet.values["defense"] == "12"
    assert sheet.values["health"] == "219"
    assert after(client, sheet, action="lower:defense").values["health"] == "222"
    assert after(client, sheet, action="add").cost.total == 720


@pytest.mark.parametrize(("change", "health"), [({"health": "150"}, "150"), ({"action": "lower:health"}, "221")])
def test_a_health_that_the_player_sets_is_theirs_until_they_hand_it_back(client, change, health):
    sheet = after(client, after(client, Sheet.of(ALL_ROUNDER), **change), action="lower:defense")
    assert sheet.values["health"] == health
    assert not sheet.has_the_rest_in_health
    assert after(client, sheet, rest="on").values["health"] == "225"


def test_health_waits_for_a_half_typed_level_and_keeps_to_a_twist(client):
    assert after(client, Sheet.of(ALL_ROUNDER), defense="").values["health"] == "222"
    giant = Sheet.of(starters_for(TWISTS["giants"])[0].build)
    sheet = after(client, giant, "/duels/new/giants/", defense="40")
    assert sheet.values["health"] == "300"
    assert list(sheet.errors) == ["points"]


def test_what_is_saved_or_fought_has_the_health_that_was_left(as_owner):
    form = posted(Sheet.of(ALL_ROUNDER), defense="21", action="save")
    assert points(as_owner.post("/build/", form, follow=True).context["profile"].gladiator.build) == 720
    assert as_owner.post("/build/exhibition/", form).status_code == 302


@pytest.mark.parametrize("action", ["raise:", "raise:name", "lower:a9-power", "raise:a0-class", "lower:-"])
def test_a_tap_on_no_level_changes_nothing(client, action):
    assert after(client, Sheet.of(ALL_ROUNDER), action=action).review.build == ALL_ROUNDER


def test_odds_stay_over_budget_and_say_so_and_bring_the_total_if_asked(client):
    def reply(**changes):
        return site.words(client.post("/build/odds/", site.form(**changes), headers=site.HTMX))

    over = points(examples.build("duelist")) - examples.build("duelist").health + 200 - 720
    assert re.search(rf"Over budget \d+%.*Win chance \d+% {over} over budget", reply(health="200"))
    assert "of 720 points" not in reply()
    assert "of 720 points" in reply(with_total="1")
    assert "nearer to its budget" in reply(health="720", defense="200")


def test_an_opponents_numbers_stand_beside_the_fields_that_answer_them(client, owner):
    attacks = [
        {"name": "Jab", "class": "physical", "type": "matter", "speed": 2, "accuracy": 7, "power": 20},
        {"name": "Hook", "class": "physical", "type": "psi", "speed": 1, "accuracy": 9, "power": 31},
    ]
    body = dict(zip(list(TRAITS)[3:], (11, 12, 13, 14, 15, 50, 0), strict=True))
    pinned = site.enter(site.draft(owner, attacks=attacks, **body))
    site.play()
    assert "dodge" not in site.words(client.get("/build/"))
    said = site.words(client.get("/build/", {"pin": pinned.pk}, follow=True))
    for words in (
        "Physical dodge 11 Mental dodge 12 Matter armor 13 Energy armor 14 Psi armor 15",
        "Dodges physical attacks 3 shots · Accuracy 7–9",
        "Dodges mental attacks nothing to stop",
        "Armor against psi 1 shot · Power 31",
    ):
        assert words in said


def test_a_sheet_is_not_judged_until_it_has_a_twist():
    with pytest.raises(RuntimeError, match="twist"):
        Sheet.of(ALL_ROUNDER).review  # noqa: B018
