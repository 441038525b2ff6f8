"""The builder and the first screens, under one thumb."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.http import QueryDict
from playwright.sync_api import expect

from gladiators.models import Gladiator
from gladiators.rules.costs import points
from gladiators.rules.links import share_token
from gladiators.rules.twists import TWISTS
from gladiators.sheet import Sheet
from gladiators.sheet_edits import step_level
from tests import site
from tests.browser.test_mishaps import PHONE, button, middle
from tests.hourly.arenas import QUICK


@pytest.fixture
def page(tab):
    page = tab(**PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def opened(page, address="/build/"):
    page.goto(address)
    expect(page.locator("#glance b")).to_be_visible()
    return page.locator("#health")


def hold(page, stepper, until):
    x, y = middle(stepper)
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    until()
    page.wait_for_timeout(300)  # it must not go on
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_visitor_sees_a_fight_and_one_button_and_is_three_taps_from_their_own(page):
    site.play()
    page.goto("/")
    expect(page.locator("#ring")).to_be_in_viewport(ratio=1)
    expect(page.locator("#replay")).not_to_have_class(re.compile("opening"))
    tops = page.locator(".button:visible").evaluate_all("all => all.map(each => each.getBoundingClientRect().top)")
    assert sum(top < 800 for top in tops) == 1
    page.get_by_role("link", name="Build a gladiator").tap()
    button(page, "Blur").tap()
    with page.expect_popup() as fight:
        button(page, "Watch it fight").tap()
    expect(fight.value.locator(".gauge.red")).to_contain_text("Your gladiator")
    expect(fight.value.locator("#play")).to_have_text("Pause")


def test_three_taps_on_plus_are_one_request_and_leave_it_legal_with_new_odds_in_view(page):
    health, asked = opened(page), []
    plus = button(page, "Raise Power").first
    assert min(plus.bounding_box()[side] for side in ("width", "height")) >= 44
    place = middle(plus)
    page.on("request", lambda request: request.method == "POST" and asked.append(request.post_data))
    page.clock.install()
    page.clock.pause_at(2**31)  # so that the taps are as quick as a thumb's
    for _ in range(3):
        page.touchscreen.tap(*place)
        page.clock.run_for(150)
    page.clock.resume()
    expect(page.locator("#moved")).to_have_text(re.compile(r"[+−]\d+\.\d"))
    for part in "#points", "#glance", "#moved", "#undo":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#points").inner_text() == "720"
    assert health.input_value() == "208"
    assert ["a0-power=44" in each for each in asked] == [True]


def test_a_held_button_repeats_and_stops_at_the_twist_or_when_health_has_no_more(page):
    health = opened(page, "/duels/new/light-blows/?start=blur")
    page.locator("#a0-power").fill("12")
    hold(page, button(page, "Raise Power").first, lambda: expect(button(page, "Raise Power").first).to_be_disabled())
    expect(page.locator("#a0-power")).to_have_value("20")
    expect(page.locator(".weighing")).to_have_count(0)
    hold(page, button(page, "Raise Defense"), lambda: expect(health).to_have_value(re.compile("^[123]$")))
    expect(page.locator(".weighing")).to_have_count(0)
    expect(page.locator(".sum")).to_contain_text("720 of 720")
    page.locator("#defense").fill("100")
    expect(page.locator("#glance")).to_contain_text(re.compile(r"Over budget\s+<?\d+%"))


@pytest.mark.parametrize("powers", [(30, 30), (31, 31), (30, 25)], ids=["rounded down", "rounded up", "free at first"])
def test_a_held_button_stops_at_the_budget_though_the_price_changes_on_the_way(page, powers):
    attacks = tuple(replace(QUICK.attacks[0], name=f"Jab {n}", power=power) for n, power in enumerate(powers))
    opened(page, f"/build/?share={share_token(replace(QUICK, attacks=attacks, health=1))}")
    page.locator("#tied").uncheck()
    expect(page.locator(".weighing")).to_have_count(0)
    most = max(
        power
        for power in range(200)
        if points(replace(QUICK, attacks=(attacks[0], replace(attacks[1], power=power)), health=1)) <= 720
    )
    raise_it = page.locator("#a1-power-field [data-step='1']")
    hold(page, raise_it, lambda: expect(page.locator("#a1-power")).to_have_value(str(most), timeout=20_000))
    expect(page.locator(".weighing")).to_have_count(0)
    expect(page.locator("#a1-power")).to_have_value(str(most))
    expect(page.locator(".sum")).to_contain_text("720 of 720")


def test_undo_takes_back_one_change_at_a_time_and_then_the_style(page):
    health, undo = opened(page), page.locator("#undo")
    expect(undo).to_be_disabled()
    button(page, "Blur").tap()
    expect(health).to_have_value("192")
    button(page, "Add an attack").tap()
    expect(health).not_to_have_value("192")
    with_three = health.input_value()
    page.get_by_role("radio", name="Psi").last.check()
    health.fill("50")
    expect(page.get_by_label("Put spare points into Health")).not_to_be_checked()
    page.get_by_label("Gladiator name").fill("Stays")
    undo.tap()
    expect(health).to_have_value(with_three)
    undo.tap()
    expect(page.get_by_role("radio", name="Psi").last).not_to_be_checked()
    undo.tap()
    expect(page.locator(".attack")).to_have_count(2)
    expect(health).to_have_value("192")
    expect(page.get_by_label("Gladiator name")).to_have_value("Stays")
    undo.tap()
    expect(health).to_have_value("222")


@pytest.mark.parametrize("scripts", [True, False], ids=["keyboard", "no scripts"])
def test_a_drafts_health_stays_until_a_level_changes(tab, scripts):
    draft = site.draft(site.player("Livia"), health=50)
    page = tab(draft.owner, java_script_enabled=scripts)
    page.goto(f"/build/{draft.pk}/")
    page.get_by_label("Motto").fill("Only the motto")
    button(page, "Save draft").press("Enter")
    page.get_by_role("link", name="Edit").press("Enter")
    expect(page.locator("#health")).to_have_value("50")
    if scripts:
        page.locator("#defense").press("ArrowUp")
    else:
        button(page, "Raise Defense").click()
    button(page, "Save draft").press("Enter")
    expect(page.get_by_text("720 of 720 points")).to_be_visible()
    assert Gladiator.objects.get().build.defense == draft.build.defense + 1


def test_a_word_opens_over_the_page_and_a_link_opens_the_fold_that_it_points_into(page):
    page.goto("/titles/mars/")
    page.get_by_role("link", name="Luck", exact=True).tap()
    expect(page.get_by_role("dialog")).to_contain_text("a second try")
    button(page, "Close").tap()
    page.get_by_role("link", name="Luck", exact=True).tap()
    page.get_by_role("dialog").get_by_role("link", name="Read the rule").tap()
    expect(page.locator("#luck")).to_be_in_viewport()


def test_a_long_motto_leaves_the_fighters_in_view(page):
    gladiator = site.enter(site.draft(site.player("Livia")))
    site.play()
    Gladiator.objects.update(motto="Wide words, " * 6)
    page.emulate_media(reduced_motion="reduce")
    page.goto(gladiator.appearances.first().battle.get_absolute_url())
    card, figure = (page.locator(each).first.bounding_box() for each in (".introduction p", ".stand .figure"))
    assert card["y"] + card["height"] <= figure["y"]


@pytest.mark.parametrize(("style", "level", "taps"), [("fortress", "Health", 1), ("blur", "Speed", 9)])
def test_single_taps_stop_at_the_budget_and_say_what_to_lower(page, style, level, taps):
    opened(page, f"/build/?start={style}")
    place = middle(button(page, f"Raise {level}").first)
    for _ in range(taps):
        page.touchscreen.tap(*place)
    expect(page.locator("#stopped")).to_have_text(re.compile(rf"no points left for that\. Lower (?!{level})\w+ or"))
    expect(page.locator("#stopped")).to_be_in_viewport(ratio=1)
    assert middle(button(page, f"Raise {level}").first) == place
    expect(page.locator(".weighing")).to_have_count(0)
    expect(page.locator(".sum")).to_contain_text("720 of 720")
    expect(page.get_by_label("Put spare points into Health")).to_be_checked()
    button(page, "Lower Power").first.tap()
    expect(page.locator("#stopped")).to_be_empty()


@pytest.mark.parametrize("twist", ["open", "light-blows", "healers"])
@pytest.mark.parametrize("style", ["blur", "arsenal"])
def test_taps_too_quick_for_any_reply_end_where_the_server_would_have_stopped_them(page, twist, style):
    def on_the_page():
        form = page.evaluate("new URLSearchParams(new FormData(builder)).toString()")
        return Sheet.from_post(QueryDict(form)).under(TWISTS[twist])

    opened(page, f"/duels/new/{twist}/?start={style}")
    page.locator("#tied").set_checked(style == "blur")
    sheet, rng = on_the_page(), Random(twist)
    names = page.locator(".stepper input:visible").evaluate_all("all => all.map(each => each.name)")
    taps = [(rng.choice([each for each in names if each != "health"]), rng.choice((1, 1, 1, -1))) for _ in range(150)]
    taps += [(rng.choice(names), rng.choice((1, 1, -1))) for _ in range(50)]
    tap_each = (
        "taps => taps.forEach(([name, by]) => document.querySelector(`#${name}-field [data-step='${by}']`).click())"
    )
    page.evaluate(tap_each, taps)
    stops = [not step_level(sheet.under(TWISTS[twist]), *tap) for tap in taps]
    assert any(stops)
    assert on_the_page().review.build == sheet.under(TWISTS[twist]).review.build
    assert not sheet.cost.overspent


def test_with_a_sideways_phones_keyboard_up_nothing_covers_the_field(page):
    opened(page)
    page.set_viewport_size({"width": 740, "height": 130})
    for field in "#name", "#a0-power", "#health", "#regeneration":
        page.locator(field).focus()
        expect(page.locator(field)).to_be_in_viewport(ratio=0.95)
        box = page.locator(field).bounding_box()
        middle_of_it = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert page.evaluate("([x, y]) => `#${document.elementFromPoint(x, y).id}`", middle_of_it) == field


def test_the_bar_has_no_total_while_a_level_cannot_be_read(page):
    opened(page)
    page.locator("#toughness").fill("lots")
    expect(page.locator(".sum")).to_have_text(re.compile(r"\? of 720 points\s+Check Toughness"))
    page.locator("#toughness").fill("5")
    expect(page.locator(".sum")).to_contain_text("720 of 720")


def test_a_plus_stops_though_health_cannot_be_read(page):
    opened(page, "/build/?start=blur").fill("abc")
    page.get_by_label("Speed", exact=True).first.focus()
    for _ in range(12):
        page.keyboard.press("ArrowUp")
    page.locator("#health").fill("1")
    expect(page.locator(".sum")).to_contain_text("left")
