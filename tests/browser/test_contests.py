"""Two players on phones, with scripts and without."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_playing import sign_up
from tests.contests.arenas import Clock, duel, player, with_an_easy_boss
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


@pytest.fixture
def clock(transactional_db, settings, time_machine):
    settings.ARENA_HOUSE = False
    clock = Clock(time_machine)
    clock.tick()
    return clock


@pytest.fixture
def phone(tab, scripts, clock):
    def open_phone(name=None, **options):
        screen = {"viewport": {"width": 360, "height": 740}, "java_script_enabled": scripts}
        return tab(name and player(name), **screen, **options)

    return open_phone


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def build(page, name, speed):
    """With one Health, the quicker wins at its first shot."""
    page.get_by_text("Share, download or import").click()
    data = QUICK.to_data() | {"name": name}
    data["attacks"][0]["speed"] = speed
    page.get_by_label("Or paste its JSON").fill(json.dumps(data))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_label("Gladiator name")).to_have_value(name)


def refresh(page, scripts):
    """With scripts, a page does that itself."""
    if not scripts:
        page.reload()


def test_a_duel_from_link_to_rematch(phone, scripts):
    ann, friend = phone("Ann"), phone()
    ann.goto("/duels/")
    ann.get_by_label("One Trick").check()
    press(ann, "Build for it")
    build(ann, "Tortoise", speed=1)
    ann.get_by_label("Taunt").fill("Bring a towel.")
    press(ann, "Seal this entry")
    expect(ann.locator("#sealed")).to_contain_text("Tortoise")

    friend.goto(ann.locator(".to-copy samp").inner_text())
    expect(friend.locator(".poster")).to_contain_text(re.compile("Ann.*Bring a towel.*One Trick", re.S))
    press(friend, "Build your answer")
    build(friend, "Hare", speed=2)
    press(friend, "Sign up to seal")
    sign_up(friend)
    expect(friend.locator("#builds")).to_contain_text(re.compile("Tortoise.*Hare", re.S))
    expect(friend.locator("#out-built")).to_contain_text("Newcomer out-built Ann")
    expect(friend.locator("#result")).to_have_count(0)

    press(friend, "Watch the fights")
    if not scripts:
        expect(friend.locator("#banner")).to_be_hidden()
        press(friend, "On to fight 2")
        press(friend, "The result")
    expect(friend.locator("#result")).to_contain_text("Newcomer wins 2–0")
    expect(friend.locator("#lifetime")).to_contain_text(re.compile(r"Ann\s+0–1\s+Newcomer"))
    press(friend, "Rematch")
    press(friend, "Seal this entry")
    press(friend, "Seal it as it is")
    expect(friend.get_by_role("heading", level=1)).to_contain_text("You challenge Ann")

    refresh(ann, scripts)
    press(ann, "Skip to the result")
    press(ann, "Answer the rematch")
    press(ann, "Build your answer")
    press(ann, "Seal and fight")
    press(ann, "Fight with it as it is")
    expect(ann.get_by_role("link", name="Watch the fights")).to_be_visible()


def test_a_game_keeps_its_result_to_the_end_and_starts_by_itself_only_with_motion(phone, scripts):
    page = phone(reduced_motion="reduce")
    page.goto(f"{duel().get_absolute_url()}ties/1/1/2/?all=1")
    expect(page.locator("#banner")).to_be_hidden()
    if scripts:
        expect(page.get_by_role("link", name="The result")).to_be_hidden()
        expect(page.locator("#play")).to_have_text("Play")
        page.locator("#to-end").click()
    expect(page.locator(".banner:visible")).to_contain_text("Quick")


def test_a_hosted_cup_from_form_to_trophy(phone, scripts, clock):
    ann, bob = phone("Ann"), phone("Bob")
    ann.goto("/cups/")
    press(ann, "Host a cup or a league")
    ann.get_by_label("Name").fill("Office Cup")
    ann.get_by_label("Slow Motion").check()
    press(ann, "Open it")
    bob.goto(ann.locator(".to-copy samp").inner_text())
    for page, name, speed in (ann, "Tortoise", 1), (bob, "Hare", 5):
        press(page, "Build an entry")
        build(page, name, speed)
    expect(bob.locator("#twist-error")).to_contain_text("Slow Motion allows no Speed above 2, and this is 5.")
    expect(ann.get_by_role("button", name="Make it fit")).to_be_hidden()
    press(bob, "Make it fit")
    expect(bob.get_by_label("Speed", exact=True)).to_have_value("2")
    for page in bob, ann:
        press(page, "Seal it")
        expect(page.locator("#sealed")).to_contain_text("you can change it until then")

    ann.get_by_text("Close early…").click()
    press(ann, "Close at the next hour")
    expect(ann.get_by_role("status")).to_have_text("Entries now close at the next hour.")
    clock.play()
    refresh(bob, scripts)
    press(bob, "Both builds")
    press(bob, "Skip to the result")
    press(bob, "Back to the cup")
    expect(bob.locator(".winner")).to_contain_text("You have won!")
    press(bob, "Fight 1")
    expect(bob.locator("#log")).to_contain_text("Hare")
    refresh(ann, scripts)
    press(ann, "Skip to the results")
    expect(ann.locator(".winner")).to_contain_text("The winner")
    ann.goto("/players/Bob/")
    expect(ann.locator("#trophies")).to_contain_text("1 hosted cup")


def test_the_puzzle_from_visitor_to_streak(phone, scripts, clock):
    with_an_easy_boss()
    page, rival = phone(), phone("Ann")
    page.goto("/")
    press(page, "Compete")
    press(page, "Play")
    build(page, "Hare", speed=1)
    page.get_by_label("Speed", exact=True).fill("2")
    if not scripts:
        press(page, "Work out the odds")
    expect(page.locator("#win-chance")).to_have_text("99.0%")
    press(page, "Sign up to save this score")
    sign_up(page)
    press(page, "On to boss 2")
    expect(page.locator("h1")).to_contain_text("Boss 2 of 3")
    press(page, "Share it, or improve it")
    expect(page.locator("#streak")).to_have_text("1 puzzle")
    rival.goto("/puzzle/")
    expect(rival.locator("#board")).to_contain_text(re.compile(r"Newcomer\s+★★★ 99.0%"))

    clock.next_day()
    if scripts:
        rival.get_by_label("Defense", exact=True).fill("1")  # its reply sets the page's clock
        expect(rival.get_by_text("This puzzle has ended.")).to_be_visible()
    with_an_easy_boss()
    page.goto("/puzzle/")
    expect(page.locator("#yesterday")).to_contain_text("Hare")
    build(page, "Hare Again", speed=2)
    press(page, "Save this score")
    press(page, "Share it, or improve it")
    expect(page.locator(".to-copy")).to_contain_text("The Arena, puzzle 2: 🟩 ★★★ 99.0%, par 95.0%, 2 in a row.")
    if scripts:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        press(page, "Copy")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()").endswith("/puzzle/")
