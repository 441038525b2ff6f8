"""The gauntlet on a phone: by touch, by keyboard, without scripts, and with less motion."""

from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.gifts import Gift, draw_offer
from arena_site.gauntlet.rules.tracks import Ghost
from gladiators.models import Gladiator, Stage
from tests import site
from tests.browser.test_every_page import BROKEN_WORDS, OTHER_LOOKS, faults_of
from tests.browser.test_every_page import PHONE as NARROW
from tests.browser.test_mishaps import PHONE, button
from tests.browser.test_replay import stopped_clock
from tests.contests.arenas import Clock, player
from tests.gauntlet.runs import PAR_CHOICES, open_gauntlet, pages_through_a_day, run_by

PAST_A_DOUBLE_TAP_MS = 600


@pytest.fixture
def gauntlet(transactional_db, settings, time_machine):
    settings.ARENA_HOUSE = False
    Clock(time_machine)
    return open_gauntlet()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def tap(locator):
    """A page ignores a tap that comes just after the one that led to it, in the same place."""
    locator.wait_for()
    locator.page.wait_for_timeout(PAST_A_DOUBLE_TAP_MS)
    locator.tap()


def take(page, choice):
    tap(page.locator(f"[name=choice][value='{choice}']"))
    tap(button(page, "Take it and fight"))
    expect(page.locator("#ring")).to_be_visible()


def fits_without_scrolling(page):
    box = page.locator(".onward").bounding_box()
    return page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= 800


def test_a_visitor_fights_in_three_taps_finishes_signs_up_and_enters_that_gladiator(tab, gauntlet):
    page = tab(**PHONE)
    page.goto("/")
    tap(link(page, "Play now"))
    for choice in PAR_CHOICES:
        expect(page.locator("#choice")).to_be_visible()
        assert fits_without_scrolling(page)
        take(page, choice)
        tap(page.locator("#ring"))
        expect(page.locator("#verdict")).to_be_visible()
        tap(page.locator(".onward"))

    tap(link(page, "Sign up to join the board"))
    page.fill("[name=username]", "Newt")
    for field in page.locator("[type=password]").all():
        field.fill(site.PASSWORD)
    tap(page.locator("main form button").last)
    expect(page.locator("main")).to_contain_text("Your run is kept, and counts on today's board.")
    tap(link(page, "Take it to the builder"))
    tap(page.locator("#builder [value=save]").first)
    tap(page.locator("main .button.primary", has_text="Enter").first)
    expect(page.locator("main")).to_contain_text("at the next hour")
    run, entered = Run.objects.ranked().get(), Gladiator.objects.get()
    assert (entered.owner, entered.name, entered.stage) == (run.owner, run.name, Stage.LOCKED)
    assert entered.build.health == run.runner_in(10).build.health


def test_the_fullest_choice_still_fits(tab, gauntlet):
    """Long names, healing and Luck on both sides, the tallest cards, and the notice of a day that has ended."""
    track, owner = gauntlet.track, player("W" * 14)
    offers = [(Gift("regeneration"), Gift("armor"), Gift(key)) for key in ("luck", "luck", *["haymaker"] * 8)]
    late = replace(track.runner_after(PAR_CHOICES), luck=4)
    ghost = Ghost(replace(late, build=replace(late.build, name="Xiomara the Twice-Buried")), owner.pk)
    Gauntlet.objects.update(track_data=replace(track, offers=tuple(offers), ghosts=(ghost,) * 10).to_data())
    run = run_by("Ann", [0, 2])
    Gauntlet.objects.update(ends_at=gauntlet.starts_at)
    page = tab(run.owner, **PHONE)
    page.goto(run.get_absolute_url())
    assert fits_without_scrolling(page)


@pytest.mark.parametrize("browsers_language", ["en-US", "es-MX", "fr-FR"])
def test_no_gifts_card_breaks_a_word_or_pushes_the_button_off_the_screen(tab, gauntlet):
    rng, page = Random(1), tab(player("Ann"), **PHONE)
    gifts = sorted({gift for _ in range(500) for gift in draw_offer(rng)}, key=repr)
    for first in range(0, len(gifts), 3):
        offers = (tuple((gifts * 2)[first : first + 3]),) * 10
        Gauntlet.objects.update(track_data=replace(gauntlet.track, offers=offers).to_data())
        page.set_viewport_size(PHONE["viewport"])
        page.goto("/gauntlet/")
        page.evaluate("document.fonts.ready")
        assert fits_without_scrolling(page), offers[0]
        page.set_viewport_size({"width": 360, "height": 800})
        assert page.evaluate(BROKEN_WORDS) == []


def test_the_result_waits_for_a_fight_that_is_paced_to_end_within_eight_seconds(tab, gauntlet):
    """Both sides heal faster than they are hurt, so it goes to the championship rounds."""
    tough = replace(gauntlet.track.opening, resistance=40, regeneration=20)
    ghost = replace(gauntlet.track.ghosts[0], runner=replace(gauntlet.track.ghosts[0].runner, build=tough))
    Gauntlet.objects.update(track_data=replace(gauntlet.track, opening=tough, ghosts=(ghost,) * 10).to_data())
    run = run_by("Ann", [0])
    page = stopped_clock(tab(run.owner, **PHONE))
    page.goto(run.fight_url(1))
    page.clock.run_for(6000)
    assert int(page.inner_text("#round")) > 5
    expect(page.locator("#verdict")).to_be_hidden()
    assert page.locator("header .marks:visible").inner_text().strip() == ""
    page.clock.run_for(2000)
    assert page.locator("#verdict").is_visible()
    assert page.locator("header .marks:visible").inner_text().strip() in ("W", "L", "D")


def test_by_keyboard(tab, gauntlet):
    page = stopped_clock(tab(player("Ann")))  # Only skipping can end the fight.
    page.goto("/gauntlet/")
    while page.evaluate("document.activeElement.name") != "choice":
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#replay.playing")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".turned.taken")).to_contain_text("Toughness")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Fight 2 of 10")


@pytest.mark.parametrize("options", [{"java_script_enabled": False}, {"reduced_motion": "reduce"}])
def test_without_scripts_or_motion_the_result_comes_at_once(tab, gauntlet, options):
    page = tab(**PHONE, **options)
    page.goto("/gauntlet/")
    tap(page.get_by_text("See the 2 opponents after this one"))
    expect(page.get_by_text("Ghost 3")).to_be_visible()
    take(page, 0)
    page.wait_for_load_state()
    assert page.locator("#verdict").is_visible()
    expect(page.locator("#skip")).to_be_hidden()
    tap(link(page, "Choose your next gift"))
    expect(page.locator("h1")).to_contain_text("Fight 2 of 10")


def test_a_tap_with_no_gift_a_double_tap_back_and_reload_fight_once(tab, gauntlet):
    page = tab(**PHONE)
    page.goto("/gauntlet/")
    tap(button(page, "Tap a gift"))
    tap(page.locator("[name=choice]").first)
    page.locator(".onward").dblclick()
    expect(page.locator("#ring")).to_be_visible()
    page.reload()
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Fight 2 of 10")
    assert Run.objects.get().choices == [0]


@pytest.mark.parametrize("looks", [NARROW, pytest.param(OTHER_LOOKS, marks=pytest.mark.slow)], ids=["phone", "others"])
def test_every_page_is_accessible_and_fits_the_screen(tab, time_machine, looks):
    tabs, faults = {}, []
    for reader, path in pages_through_a_day(Clock(time_machine)):
        page = tabs[reader] = tabs.get(reader) or tab(reader and player(reader), reduced_motion="reduce")
        assert page.goto(path).ok
        faults += [f"{reader}, {path}, {fault}" for fault in faults_of(page, looks)]
        page.goto("about:blank")
    assert not faults, "\n".join(faults)
