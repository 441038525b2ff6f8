import pytest
from playwright.sync_api import expect

from combat.models import Battle
from combat.rules import analysis
from tests import site
from tests.snapshots import played_once


@played_once
def eleven_hours():
    site.play(11)


@pytest.fixture
def battle(transactional_db):
    eleven_hours()
    lucky = Battle.objects.exclude(second_luck=0).exclude(winner_chance=None)
    return next(each for each in lucky if len(each.transcript().report.events) > 8)


def expect_health(page, health):
    expect(page.locator(".health")).to_have_text([str(value) for value in health])


def test_playing_to_the_end_agrees_with_the_banner_and_the_stored_result(tab, battle):
    page = tab()
    page.goto(battle.get_absolute_url())
    page.get_by_label("Hide results until the end").check()
    page.reload()
    expect(page.locator("#banner")).to_be_hidden()
    expect(page.locator("#log li:visible")).to_have_count(0)
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#banner")).to_be_visible()
    expect(page.locator("#banner")).to_contain_text(f"{battle.winner.name} wins")
    expect_health(page, (battle.first_health, battle.second_health))
    expect(page.locator("#log li").last).to_have_attribute("aria-current", "step")
    expect(page.locator("#log li").last).to_be_in_viewport()
    spent = sum(getattr(event, "luck", 0) for event in battle.transcript().report.events)
    expect(page.locator(".die.spent")).to_have_count(spent)
    expect(page.locator(".chart")).to_have_count(2)


def test_stepping_scrubbing_keys_and_links(tab, battle):
    transcript = battle.transcript()
    moment = analysis.moments(transcript.builds, transcript.luck, transcript.report)[-2]
    page = tab()
    page.goto(f"{battle.get_absolute_url()}#e{moment.events}")
    expect_health(page, moment.position.health)
    scrub = page.get_by_label("Moment of the battle")
    for key, position in ("Home", 0), ("ArrowRight", 1), ("End", len(transcript.report.events)):
        page.keyboard.press(key)
        expect(scrub).to_have_value(str(position))
    scrub.fill("3")
    for button, position in ("Step forward", 4), ("Step back", 3), ("To the start", 0):
        page.get_by_role("button", name=button).click()
        expect(scrub).to_have_value(str(position))
        expect(page.locator("#moment")).to_have_js_property("hash", f"#e{position}")
    expect_health(page, [build.health for build in transcript.builds])
    page.locator("h1").click()
    page.keyboard.press("-")
    expect(page.get_by_label("Speed")).to_have_value("0.5")
    for label in "Pause", "Play":
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(label)


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_readers_wish(tab, battle, motion, moves):
    page = tab(reduced_motion=motion)
    page.goto(battle.get_absolute_url())
    assert page.evaluate("() => (forward.click(), document.getAnimations().length > 0)") is moves


def test_without_javascript_the_log_is_whole_and_the_charts_a_link_away(tab, battle):
    page = tab(java_script_enabled=False)
    page.goto(battle.get_absolute_url())
    expect(page.locator("#log li:visible")).to_have_count(len(battle.transcript().report.events))
    expect(page.locator("#play")).to_be_hidden()
    page.get_by_role("link", name="See the charts").click()
    expect(page.locator(".chart")).to_have_count(2)


def test_times_show_in_the_readers_zone(tab, battle):
    page = tab(timezone_id="Asia/Kolkata", locale="en-GB")
    page.goto(battle.get_absolute_url())
    expect(page.locator("time")).to_contain_text(f"{(battle.hour.starts_at.hour + 5) % 24:02}:30")
