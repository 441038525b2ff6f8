"""Sealing a plan, and what becomes of it."""

import json

import pytest

from arena_site.hourly.models import SealedPlan
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.headlines import Headline
from arena_site.news.models import Item, Topic
from combat.rules.engine import fight
from combat.rules.plan_odds import PlanOdds
from combat.rules.plans import as_fought
from tests import site
from tests.contests.arenas import as_
from tests.fight_night.arenas import skip_the_night
from tests.hourly.arenas import exported
from tests.site import words


@pytest.fixture
def eve(eve):
    return eve.with_real_builds()


@pytest.mark.parametrize("path", ["/", "/fight-night/", "/fight-night/plans/"])
def test_an_owner_is_shown_both_sides_armor_and_the_range_and_what_choosing_nothing_means(eve, path):
    page = words(as_("dee").get(path))
    assert "Bea meets Boris by bob for the Bronson title." in page
    assert (
        f"Matter Their armor: {eve['Boris'].build.toughness} Energy Their armor: {eve['Boris'].build.resistance}"
        in page
    )
    assert "Matter Your armor: 14 Energy Your armor: 12 Psi Your armor: 10" in page
    assert "bob has no earlier plans to go by." in page
    assert "Nothing is sealed. Your chance is " in page
    assert "If you do not choose, the type is random." in page


def test_each_tap_is_saved_and_answered_with_the_range_that_is_left(eve):
    dee = as_("dee")
    half = dee.post("/fight-night/seal/", eve.plan("Bea", "energy"), headers=site.HTMX)
    assert "Half of your plan is sealed." in words(half)
    whole = dee.post("/fight-night/seal/", eve.plan("Bea", "energy", "psi"), headers=site.HTMX)
    least, most = PlanOdds(eve["Bea"].build, eve["Boris"].build, (0, 2)).range_for(SealedPlan.objects.get().choice)
    assert f"Your chance is {least:.0%} to {most:.0%}, depending on their plan." in words(whole)
    dee.post("/fight-night/seal/", eve.plan("Bea"), headers=site.HTMX)
    assert not SealedPlan.objects.exists()


def test_the_fight_is_that_of_the_planned_builds_and_the_plan_is_then_spent_and_public(eve, client):
    eve.seal("Bea", "energy", "psi")
    eve.seal("Boris", guard="energy")
    billed = client.get("/api/v1/titles/bronson").json()["next_bout"]["chances"]
    eve.play()
    battle, builds = eve.title_fight(), (eve["Bea"].build, eve["Boris"].build)
    assert battle.plans[0] == {"strike": "energy", "guard": "psi", "sealed": ["strike", "guard"]}
    assert battle.plans[1]["guard"] == "energy"
    assert battle.plans[1]["sealed"] == ["guard"]
    assert battle.transcript().report == fight(*as_fought(builds, battle.played_plans), battle.seed, (0, 2), bout=True)
    assert [battle.first_chance, battle.second_chance] == billed
    assert billed[0] == PlanOdds(*builds, (0, 2)).by_lot().first
    assert list(SealedPlan.objects.values_list("battle", flat=True)) == [battle.pk] * 2

    download = json.loads(client.get(f"/battles/{battle.pk}/log.json").content)
    assert download["plans"] == battle.plans
    assert download["builds"] == [build.to_data() for build in builds]
    assert client.get(f"/api/v1/battles/{battle.pk}").json()["plans"] == battle.plans
    assert battle.plans in [each["plans"] for each in exported()[-1]["battles"]]


def test_a_dispute_has_no_plans_and_its_loser_keeps_theirs_to_see_change_and_take_back(eve):
    eve.set_record("Val", 5, 1)
    eve.close_again()
    assert "If Val wins its next fight, it meets Vera by ann" in words(as_("cy").get("/fight-night/"))
    assert "Vera meets Vic by bob or Val by cy" in words(as_("ann").get("/fight-night/"))
    eve.seal("Val", "psi", "psi")
    eve.play()
    assert eve["Val"].appearances.latest("battle").battle.plans is None
    eve.set_record("Val", 4, 3)
    eve.close_again()

    cy = skip_the_night(as_("cy"))
    assert "See the plan that you sealed for it." in words(cy.get("/stable/"))
    assert "Val has no fight to plan for just now." in words(cy.get("/fight-night/"))
    eve.seal("Val", "matter", after_night=2)
    assert SealedPlan.objects.unspent().get().choice.halves == ("strike",)
    eve.seal("Val", after_night=2)
    assert "not in the line-up now" in words(eve.seal("Val", "psi", after_night=2))
    assert not SealedPlan.objects.unspent().exists()


def test_a_plan_is_used_whoever_the_opponent_is_and_its_owner_is_told_of_the_change(eve, settings):
    eve.seal("Boris", "psi", "psi")
    eve.set_record("Otto", 13, 2)
    for _ in range(2):
        eve.close_again()
    assert "Your opponent has changed since you sealed this plan." in words(as_("bob").get("/"))
    told = Headline(Item.objects.get(topic=Topic.ON_THE_BILL, gladiator=eve["Boris"])).say()
    assert told.endswith("Its opponent has changed. You can choose its plan until then.")
    eve.play()
    assert eve.title_fight().first == eve["Otto"]
    assert eve.title_fight().plans[1]["strike"] == "psi"


def test_the_plans_that_an_opponents_owner_has_used_are_shown_with_those_that_were_left_to_chance(eve):
    eve.seal("Vic", "psi", "energy")
    eve.seal("Boris", strike="matter")
    eve.set_build("Bea", eve["Val"].build)
    eve.play()
    eve.set_record("Otto", 14, 2)
    eve.close_again()
    page = words(skip_the_night(as_("eve")).get("/fight-night/"))
    assert "Strikes of bob, newest first: Psi Matter" in page
    assert f"Guards of bob, newest first: Energy {eve.title_fight().plans[1]['guard'].title()} (random)" in page


def test_an_unspent_plan_goes_with_a_withdrawal(eve):
    eve.seal("Bea", "psi", "psi")
    place_order(eve["Bea"], Instruction.WITHDRAW)
    eve.play()
    assert not SealedPlan.objects.exists()


def test_a_plan_outlasts_earlier_rules_unused(eve, settings):
    eve.seal("Bea", "psi", "psi")
    settings.ARENA_RULES = 3
    assert "not in the line-up now" in words(eve.seal("Boris", "psi"))
    eve.play()
    assert eve.title_fight().plans is None
    settings.ARENA_RULES = 2
    assert "Your plan is sealed." in words(as_("dee").get("/fight-night/plans/?anyway=1"))


def test_a_page_from_before_the_night_seals_nothing_after_it(eve):
    eve.play()
    assert "That fight night has already been fought." in words(eve.seal("Boris", "psi"))
    assert not SealedPlan.objects.exists()


@pytest.mark.parametrize(("who", "changes", "status"), [("bob", {}, 404), ("dee", {"strike": "fire"}, 400)])
def test_another_players_gladiator_and_an_unknown_type_are_refused(eve, who, changes, status):
    assert as_(who).post("/fight-night/seal/", eve.plan("Bea", "psi") | changes).status_code == status
    assert not SealedPlan.objects.exists()


def test_a_tap_after_the_session_has_expired_leads_to_signing_in_and_back(eve, client):
    headers = site.HTMX | {"Referer": "http://testserver/fight-night/"}
    answer = client.post("/fight-night/seal/", eve.plan("Bea", "psi"), headers=headers)
    assert answer["HX-Redirect"] == "/accounts/login/?next=/fight-night/"
    assert "so that did nothing" in words(client.get(answer["HX-Redirect"]))


def test_afterwards_an_owner_alone_sees_what_each_of_their_nine_plans_would_have_given(eve):
    eve.seal("Bea", "energy", "psi")
    eve.seal("Boris", "psi", "energy")
    eve.play()
    path = eve.title_fight().get_absolute_url()
    rows = as_("bob").get(path).context["title_fight"].alternatives
    planned = PlanOdds(eve["Bea"].build, eve["Boris"].build, (0, 2)).under(*eve.title_fight().played_plans)
    assert [each.chance for row in rows.values() for each in row if each.was_played] == [planned.second]
    assert len({each.chance for row in rows.values() for each in row}) > 3
    assert "Your nine plans" not in words(as_("eve").get(path))
