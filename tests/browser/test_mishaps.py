"""Back, a second tap, a swipe, a dead server and a wrong clock."""

import re
import time

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from gladiators.models import Gladiator
from tests import site

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def typed_values(page):
    return page.locator("#builder input:not([type=hidden])").evaluate_all("all => all.map(each => each.value)")


@pytest.fixture
def livia(transactional_db):
    return site.player("Livia")


def test_back_brings_a_build_back_and_a_second_save_keeps_the_first(tab, livia):
    page = tab(livia, expecting_errors=True)  # a 404 at the end. Playwright turns the back-forward cache off
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/")
    button(page, "Blur").click()
    button(page, "Add an attack").click()
    page.get_by_label("Attack name").nth(2).fill("Third Time Lucky")
    page.get_by_label("Health", exact=True).fill("1")
    page.get_by_label("Gladiator name").fill("Build A")
    typed = typed_values(page)
    page.get_by_role("link", name="Compete").click()
    page.go_back()
    assert typed_values(page) == typed
    expect(page.locator("#spending")).to_contain_text("Health 1")

    button(page, "Save draft").click()
    expect(page.locator("h1")).to_have_text("Build A")
    page.go_back()
    page.get_by_label("Gladiator name").fill("Build B")
    button(page, "Save draft").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Motto").fill("First change")
    button(page, "Save draft").click()
    expect(page.locator(".motto")).to_be_visible()
    page.go_back()
    page.get_by_label("Gladiator name").fill("Build C")
    button(page, "Save draft").click()
    expect(page.locator("h1")).to_have_text("Build C")
    assert list(Gladiator.objects.order_by("pk").values_list("name", "motto")) == [
        ("Build A", ""),
        ("Build C", "First change"),
    ]

    page.get_by_text("More", exact=True).click()
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    for _ in range(4):
        page.go_back()
        assert not re.search("Build [ABC]", page.content() + str(typed_values(page)))


def test_a_build_outlasts_going_offline_and_an_expired_session(tab, livia):
    page = tab(livia, expecting_errors=True)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/")
    name = page.get_by_label("Gladiator name")
    name.fill("Hardy")
    page.route("**/build/?sent", lambda route: route.abort())
    button(page, "Save draft").click()
    page.wait_for_function("() => location.protocol === 'chrome-error:' && document.readyState === 'complete'")
    page.go_back()
    page.unroute_all()
    expect(name).to_have_value("Hardy")
    button(page, "Save draft").click()

    page.get_by_role("link", name="Edit").click()
    expect(button(page, "Bring it back")).to_be_hidden()
    name.fill("Hardier")
    Session.objects.all().delete()
    page.reload()
    page.get_by_label("Name").fill("Livia")
    page.get_by_label("Password").fill(site.PASSWORD)
    button(page, "Sign in").click()
    button(page, "Bring it back").click()
    button(page, "Save draft").click()
    expect(page.locator("h1")).to_have_text("Hardier")
    assert Gladiator.objects.get().name == "Hardier"


def test_a_thumb_scrolls_past_a_plus_and_a_slider_and_taps_remove_twice(tab):
    page = tab(**PHONE)
    page.goto("/build/")
    touch = page.context.new_cdp_session(page)

    def swipe(start, across, down):
        x, y = middle(start)
        for step in range(6):
            point = {"x": x + across * step / 5, "y": y + down * step / 5}
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            )
        page.wait_for_timeout(150)  # or it would fling the page
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(button(page, "Raise Toughness"), 0, -150)
    page.get_by_text("Choose its look").tap()
    suit = page.get_by_label("Suit")
    suit.fill("180")
    swipe(suit, 0, -150)
    assert suit.input_value() == "180"
    assert page.locator("#toughness").input_value() == "9"
    swipe(suit, -30, 0)
    expect(suit).not_to_have_value("180")

    for count in 3, 4:
        button(page, "Add an attack").tap()
        expect(page.locator(".attack")).to_have_count(count)
    expect(page.locator(".settling")).to_have_count(0)
    before, health = typed_values(page), page.locator("#health").input_value()
    place = middle(button(page, "Remove").first)
    page.touchscreen.tap(*place)
    expect(button(page, "Undo")).to_be_attached()
    page.touchscreen.tap(*place)
    expect(page.locator(".attack")).to_have_count(3)
    button(page, "Undo").tap()
    expect(page.locator(".attack")).to_have_count(4)
    expect(page.locator("#health")).to_have_value(health)
    assert typed_values(page) == before


def test_figures_are_current_or_say_that_they_are_not(tab, livia):
    page, held = tab(livia, expecting_errors=True), []
    page.goto("/build/")
    page.get_by_label("Health", exact=True).fill("100")
    page.get_by_text("What would 24 points do?").click()
    button(page, "Work it out").click()
    expect(page.locator("#steps table")).to_be_visible()
    page.route("**/build/steps/", lambda route: held.append(route))
    button(page, "Work it out").click()
    page.get_by_label("Put spare points into Health").check()
    expect(page.locator("#points")).to_have_text("720")
    with page.expect_response("**/build/steps/") as reply:
        held[0].continue_()
    reply.value.finished()
    expect(page.locator("#steps")).to_be_empty()

    page.route("**/build/odds/", lambda route: route.fulfill(status=502))
    page.route("**/build/total/", lambda route: route.abort())
    page.get_by_label("Health", exact=True).fill("200")
    page.get_by_label("Gladiator name").fill("Offline")
    expect(page.locator(".stale")).to_have_count(2)
    expect(page.locator("#trouble")).to_contain_text("out of date")
    page.unroute_all()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#trouble")).to_be_empty()
    expect(page.locator("#points")).to_have_text("698")

    Session.objects.all().delete()
    button(page, "Work it out").click()
    expect(page.locator("#steps")).to_contain_text("Sign in to see this.")


def test_an_expired_session_a_fast_clock_and_a_double_click(tab, livia):
    site.play()
    site.enter(site.draft(livia, name="Waiting"))
    site.draft(livia)
    page, posts = tab(livia), []
    page.clock.set_system_time(time.time() + 3600)
    page.goto("/stable/")
    expect(page.locator(".countdown")).to_have_text(re.compile(r"in \d+:\d\d"))
    Session.objects.all().delete()
    button(page, "Enter the arena").click()
    page.get_by_label("Name").fill("Livia")
    page.get_by_label("Password").fill(site.PASSWORD)
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    button(page, "Sign in").evaluate("button => { button.click(); setTimeout(() => button.click(), 5) }")
    expect(page.locator("h1")).to_have_text("My gladiators")
    assert len(posts) == 1


def test_the_second_tap_of_two_does_not_land_on_the_next_page(tab, livia):
    page = tab(livia, **PHONE)
    page.clock.set_fixed_time(time.time())  # so that the taps are as quick as a thumb's
    page.goto(site.draft(livia).get_absolute_url())
    button(page, "Enter the arena").evaluate("button => button.style = 'position: fixed; top: 300px; left: 0'")
    page.touchscreen.tap(20, 320)
    button(page, "Cancel").evaluate("button => button.style = 'position: fixed; top: 300px; left: 0; width: 120px'")
    page.evaluate("addEventListener('submit', (event) => (event.preventDefault(), document.title += '!'))")
    page.touchscreen.tap(20, 320)
    page.touchscreen.tap(90, 320)
    expect(page).to_have_title("Duelist · The Arena!")
