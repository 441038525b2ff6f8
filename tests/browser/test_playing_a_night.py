"""Two owners and a friend play a fight night on their phones."""

import re

import pytest
from playwright.sync_api import expect

from arena_site.fight_night.models import Cheer, Pick
from arena_site.hourly.models import SealedPlan
from tests.browser.test_mishaps import PHONE, button
from tests.contests.arenas import club, player
from tests.notifications.conftest import push

__all__ = ["push"]

RESULT = re.compile(
    r" wins,|Bronson champion!|belt, for life| beat |lost a fight|points?\.|unread|Your nine", re.IGNORECASE
)
NOTE_CHEERS = """() => new MutationObserver((changes) => {
    for (const cheer of changes.flatMap((each) => [...each.addedNodes])) {
        (window.cheersSeen ??= []).push([cheer.textContent, +document.getElementById("scrub").value]);
    }
}).observe(document.getElementById("crowd"), {childList: true})"""


@pytest.fixture
def eve(eve):
    """Dee's Bea meets Bob's Boris, in the night's one title fight. Eve is their friend."""
    club("dee", "bob", "eve")
    eve.with_real_builds().set_record("Vic", 4, 2)
    eve.close_again()
    return eve


def choose(page, half, attack_type):
    page.locator(f"[name={half}][value={attack_type}]").tap()


def tells_no_result(page):
    assert RESULT.findall(page.inner_text("body")) == []


def step_to(page, position):
    page.evaluate("document.activeElement.blur()")
    while int(page.input_value("#scrub")) < position:
        page.keyboard.press("ArrowRight")
    page.wait_for_timeout(700)  # The step's blow has landed by then.


def test_from_the_reminder_through_the_reveal_and_the_cheers_to_the_points(tab, eve, push):
    push.subscribe("dee", zone="UTC")
    push.after()
    ((_, reminder),) = push.received
    assert "You can choose its plan" in reminder["text"]
    dee, bob, friend = (tab(player(name), **PHONE) for name in ("dee", "bob", "eve"))

    dee.goto(reminder["address"])
    bob.goto("/")
    for page, strike, guard in (dee, "energy", "psi"), (bob, "psi", "matter"):
        choose(page, "strike", strike)
        choose(page, "guard", guard)
        expect(page.locator(".planner")).to_contain_text("Your plan is sealed.")
    friend.goto("/")
    friend.get_by_role("link", name="Pick", exact=True).tap()
    friend.wait_for_timeout(500)  # or the next tap could be taken for the second of two
    friend.get_by_role("radio", name="Pick Bea").tap()
    expect(friend.locator(".pick-state")).to_contain_text("You picked Bea. If it wins, you score")
    friend.goto("about:blank")

    eve.play()
    expect(dee.locator("#replay.opening.playing")).to_be_visible()
    billed = dee.inner_text("#chance")
    assert dee.locator(".plan-card .front").first.bounding_box()["width"] == 0
    assert dee.locator("#ring").bounding_box()["height"] > 0.7 * PHONE["viewport"]["height"]
    expect(dee.locator(".backers")).to_have_text("Picked by eve.")
    expect(dee.locator(".entourage.red .right-guard")).to_have_css("opacity", "1")
    expect(dee.locator("#chance")).not_to_have_text(billed, use_inner_text=True)
    step_to(dee, 3)
    cheered_at = int(dee.input_value("#scrub"))
    button(dee, "Wow!").tap()
    expect(dee.locator("#cheers")).to_contain_text("Cheers left: 4")
    expect(dee.locator("#scrub")).to_be_hidden()
    tells_no_result(dee)

    expect(bob.locator("#fight-night")).to_contain_text("Fight night is ready to watch")
    tells_no_result(bob)
    friend.goto("/")
    tells_no_result(friend)
    friend.goto("/fight-night/2/1/")
    friend.evaluate(NOTE_CHEERS)
    tells_no_result(friend)
    expect(friend.locator("#ring .own-pick")).to_be_visible()
    assert friend.evaluate("cheersSeen") == [["Wow!dee", cheered_at]]
    button(friend, "Bravo!").tap()
    expect(friend.locator("#cheers")).to_contain_text("Cheers left: 4")
    friend.goto("/fight-night/2/?results=1")
    expect(friend.locator("#picks")).to_contain_text(
        f"Your picks {Pick.objects.get().points} point", use_inner_text=False
    )

    dee.reload()
    dee.evaluate(NOTE_CHEERS)
    button(dee, "Result").tap()
    expect(dee.locator(".cheer")).to_have_text("Bravo!eve")
    expect(dee.locator("#banner .nine-plans .played")).to_be_visible()
    expect(dee.locator("#scrub")).to_be_visible()


def test_a_double_tap_a_reload_a_lost_connection_and_an_expired_session_lose_no_plan_in_silence(tab, eve):
    page = tab(player("dee"), expecting_errors=True, **PHONE)
    page.goto("/fight-night/")
    for attack_type in "matter", "psi", "psi":
        choose(page, "strike", attack_type)
    expect(page.locator(".planner")).to_contain_text("Half of your plan is sealed.")
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(1000)  # The second request waits for the first.
    page.reload()
    expect(page.locator("[name=strike][value=psi]")).to_be_checked()

    page.context.set_offline(True)
    choose(page, "guard", "energy")
    expect(page.get_by_role("alert").first).to_have_text("That was not saved.")
    page.context.set_offline(False)
    button(page, "Seal this plan").tap()
    expect(page.locator(".planner")).to_contain_text("Your plan is sealed.")
    expect(button(page, "Seal this plan")).to_be_hidden()

    page.context.clear_cookies(name="sessionid")
    choose(page, "guard", "matter")
    expect(page.locator("main")).to_contain_text("You are signed out, so that did nothing.")
    assert SealedPlan.objects.values_list("strike", "guard").get() == ("psi", "energy")


def test_it_works_without_javascript(tab, eve):
    dee, friend = (tab(player(name), java_script_enabled=False, **PHONE) for name in ("dee", "eve"))
    dee.goto("/")
    choose(dee, "strike", "energy")
    button(dee, "Seal this plan").tap()
    expect(dee.locator(".planner")).to_contain_text("Half of your plan is sealed.")
    friend.goto("/fight-night/")
    friend.get_by_role("radio", name="Pick Boris").tap()
    button(friend, "Save my pick").tap()
    expect(friend.locator(".pick-state")).to_contain_text("You picked Boris.")

    eve.play()
    friend.goto("/fight-night/")
    tells_no_result(friend)
    friend.get_by_role("link", name="Watch the fights").tap()
    expect(friend.locator(".plan-card .front").first).to_contain_text("Energy")
    expect(friend.locator("#cheers")).to_be_hidden()
    assert friend.locator(".banner:visible").bounding_box()["y"] > PHONE["viewport"]["height"]
    button(friend, "Next fight").tap()
    expect(friend.locator("h1")).to_contain_text("Replay")
    friend.goto("/fight-night/2/?results=1")
    expect(friend.locator("#picks")).to_contain_text("Your picks")


def test_with_reduced_motion_the_plans_are_face_up_and_it_waits_for_each_step(tab, eve):
    eve.play()
    Cheer.objects.create(player=player("bob"), battle=eve.title_fight(), sign="go", event=0)
    page = tab(player("eve"), reduced_motion="reduce", **PHONE)
    page.goto("/fight-night/2/1/")
    page.wait_for_load_state("networkidle")
    assert page.locator(".plan-card .front").first.bounding_box()["width"] > 100
    expect(page.locator("#replay.playing")).to_have_count(0)
    expect(page.locator(".cheer")).to_have_count(0)
    button(page, "Step forward").tap()
    expect(page.locator(".cheer")).to_have_text("Go!bob")
    tells_no_result(page)
