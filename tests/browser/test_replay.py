import re

import pytest
from playwright.sync_api import expect

from combat.models import Battle
from combat.rules import analysis
from tests import examples, site
from tests.browser.test_mishaps import PHONE
from tests.snapshots import played_once

GIVEAWAYS = r"(?i) wins|is down|K\.O\.|champion!|for life|upset|turning point"
COUNT_SOUNDS = """
    window.sounds = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (at) { sounds++, start.call(this, at) };
"""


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


def stopped_clock(page):
    """Time then passes only by `page.clock.run_for`, so no test depends on the machine's speed."""
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    return page


def test_it_plays_itself_and_gives_nothing_away_until_it_agrees_with_the_stored_result(tab, battle):
    page = stopped_clock(tab(**PHONE))
    page.goto(battle.get_absolute_url())
    expect(page.locator(".introduction")).to_contain_text(re.compile(r"Won\s\d+, lost.*% to win", re.S))
    expect(page.locator(".chart")).to_have_count(2)
    while "0" not in page.locator(".health").all_inner_texts():
        assert not re.search(GIVEAWAYS, page.locator("main").inner_text() + page.title())
        expect(page.locator(".chart:visible, .prize:visible")).to_have_count(0)
        page.clock.run_for(900)
    page.clock.run_for(3000)
    expect(page.locator(".banner:visible")).to_contain_text(f"{battle.winner.name} wins")
    expect_health(page, (battle.first_health, battle.second_health))
    poses = page.locator(".figure").evaluate_all("all => all.map((each) => each.dataset.pose)")
    assert poses == (["cheer", "down"] if battle.outcome == "first" else ["down", "cheer"])
    expect(page.locator("#log li").last).to_have_attribute("aria-current", "step")
    assert page.locator("#log").inner_text().count("is down!") == 1
    spent = sum(getattr(event, "luck", 0) for event in battle.transcript().report.events)
    expect(page.locator(".die.spent")).to_have_count(spent)
    expect(page.locator(".chart:visible")).to_have_count(2)


@pytest.mark.parametrize("bout", [False, True])
def test_the_longest_battles_end_within_thirty_seconds(tab, bout):
    page = stopped_clock(tab())
    page.goto(examples.endless_exhibition(bout=bout))
    assert int(page.locator("#scrub").get_attribute("max")) > 400
    page.clock.run_for(20_000)
    expect(page.locator(".banner:visible")).to_have_count(0)
    page.clock.run_for(10_000)
    expect(page.locator("#play")).to_have_text("Again")
    expect(page.locator(".banner:visible")).to_have_count(1)


def test_stepping_scrubbing_keys_and_links(tab, battle):
    transcript = battle.transcript()
    moments = analysis.moments(transcript.builds, transcript.luck, transcript.report)
    page = tab(**PHONE)
    page.goto(f"{battle.get_absolute_url()}#e{moments[-2].events}")
    expect_health(page, moments[-2].position.health)
    expect(page.locator(".chart")).to_have_count(2)
    expect(page.locator("#ring")).to_be_in_viewport(ratio=0.95)
    scrub = page.get_by_label("Moment of the fight")
    for key, position in ("Home", 0), ("ArrowRight", 1), ("End", len(moments) - 1):
        page.keyboard.press(key)
        expect(scrub).to_have_value(str(position))
    expect(page.locator("#log p")).to_have_count(len(transcript.report.events))
    scrub.fill("1")
    for button, position in ("Step forward", 2), ("Step back", 1), ("To the start", 0):
        page.get_by_role("button", name=button).click()
        expect_health(page, moments[position].position.health)
        expect(page.locator("#moment")).to_have_js_property("hash", f"#e{moments[position].events}")
    page.locator("h1").click()
    page.keyboard.press("-")
    expect(page.get_by_label("Replay speed")).to_have_value("0.5")
    for label in "Pause", "Play":
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(label)


def test_the_widest_names_fit_the_caption(tab):
    page = tab(**PHONE)
    page.goto(examples.endless_exhibition("W" * 40) + "#e1")
    heights = set()
    for position in range(1, 54, 4):
        page.locator("#scrub").fill(str(position))
        text, box = (page.locator(each).bounding_box() for each in ("#caption", ".caption"))
        assert text["height"] <= box["height"]
        assert text["width"] <= box["width"]
        heights.add(box["height"])
    assert len(heights) == 1


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_readers_wish(tab, battle, motion, moves):
    page = tab(reduced_motion=motion)
    page.goto(battle.get_absolute_url())
    expect(page.locator("#play")).to_have_text("Pause" if moves else "Play")
    assert page.evaluate("() => (forward.click(), document.getAnimations().length > 0)") is moves


def test_sound_is_made_only_once_it_is_switched_on(tab, battle):
    page = tab()
    page.add_init_script(COUNT_SOUNDS)
    page.goto(battle.get_absolute_url())
    page.get_by_role("button", name="Step forward").click()
    assert page.evaluate("sounds") == 0
    page.get_by_label("Sound").check()
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => sounds > 2")


def test_without_javascript_the_result_closes_the_log_and_the_charts_are_a_link_away(tab, battle):
    page = tab(java_script_enabled=False)
    page.goto(battle.get_absolute_url())
    expect(page.locator("#log p:visible")).to_have_count(len(battle.transcript().report.events))
    expect(page.locator("#play")).to_be_hidden()
    before, _, after = page.locator("main").inner_text().partition("is down!")
    assert not re.search(GIVEAWAYS, before)
    assert f"{battle.winner.name} wins" in after
    page.get_by_role("link", name="See the charts").click()
    expect(page.locator(".chart")).to_have_count(2)


def test_times_show_in_the_readers_zone(tab, battle):
    page = tab(timezone_id="Asia/Kolkata", locale="en-GB")
    page.goto(battle.get_absolute_url())
    expect(page.locator("time")).to_contain_text(f"{(battle.hour.starts_at.hour + 5) % 24:02}:30")
