"""A fight night and a succession, on a phone."""

import re

from playwright.sync_api import expect

from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from tests import site
from tests.fight_night.arenas import skip_the_night

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
RESULT = re.compile("wins(?! against each other)|New Villanova champion|belt, for life!| beat |unread", re.IGNORECASE)


def test_from_the_lineup_through_the_hours_end_to_the_last_result_with_none_given_away_early(tab, eve):
    page = tab(eve["Otto"].owner, **PHONE)
    page.goto("/rules/")
    page.goto("/fight-night/")
    expect(page.locator("#lineup")).to_contain_text("A win earns the belt, for life.")
    expect(page.locator(".showtime")).to_contain_text(re.compile("It starts in|It is starting"))
    eve.play()

    for billing, verdict in (
        ("Villanova dispute", "Vic"),
        ("Villanova title fight", "New Villanova champion!"),
        ("Bronson title fight", "The Bronson belt, for life!"),
    ):
        expect(page.locator("h1")).to_contain_text(billing)
        expect(page.locator("#replay.opening.playing")).to_be_visible()
        assert RESULT.findall(page.inner_text("body")) == []
        expect(page.locator("#banner")).to_be_visible()
        expect(page.locator("#banner")).to_contain_text(verdict)
    expect(page.locator("#results")).to_contain_text("Boris by bob beat Bea")
    page.go_back()
    expect(page).to_have_url(re.compile("/rules/$"))


def test_a_player_can_skip_or_watch_only_their_own(tab, eve):
    eve.play()
    page = tab(eve["Bea"].owner, **PHONE)
    page.goto("/fight-night/")
    assert RESULT.findall(page.inner_text("body")) == []
    for words, billing in (
        ("Watch the fights", "Villanova dispute"),
        ("Only mine", "Bronson title fight"),
        ("Skip this fight", "Fight night"),
        ("Watch the rest", "Villanova dispute"),
        ("Skip this fight", "Villanova title fight"),
    ):
        page.get_by_role("link", name=words).or_(page.get_by_role("button", name=words)).tap()
        expect(page.locator("h1")).to_contain_text(billing)
        page.wait_for_timeout(500)  # or the next tap could be taken for the second of two


def test_from_a_withdrawal_to_an_heirs_first_battle(tab, eve):
    eve.play()
    val = eve["Val"]
    skip_the_night(site.signed_in(val.owner))
    page = tab(val.owner, **PHONE)
    page.goto(val.get_absolute_url())
    page.get_by_role("heading", name="Title shots and withdrawing").tap()
    page.get_by_text("Withdraw", exact=True).tap()
    page.get_by_role("button", name="Withdraw for good").tap()
    expect(page.locator("#by-class")).to_contain_text("Villanova")
    page.get_by_role("link", name="Build an heir").tap()
    expect(page.locator("#forebear")).to_contain_text("This heir is a copy of Val")
    expect(page.locator("#odds")).to_contain_text("Pinned opponents")
    page.fill("[name=name]", "Val the Younger")
    page.reload()
    page.get_by_role("button", name="Save draft").tap()
    expect(page.locator("#credit")).to_contain_text("Heir of Val")
    page.get_by_role("button", name="Enter the arena").tap()
    expect(page.locator("main")).to_contain_text("It enters the arena")

    place_order(eve.draft("Sparrer", "zed"), Instruction.ENTER)
    eve.play()
    expect(page.locator("#line")).to_contain_text("Generation 2")
    page.locator("#battles summary").first.tap()
    page.locator("#battles").get_by_role("link", name="Watch").tap()
    expect(page.locator("#ring")).to_contain_text("Val the Younger")
