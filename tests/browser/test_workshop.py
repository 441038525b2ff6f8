import pytest
from playwright.sync_api import expect

from arena_site.news.models import Item, Topic
from tests import site
from tests.browser.test_mishaps import PHONE, button
from tests.browser.test_replay import eleven_hours


@pytest.fixture
def page(tab):
    eleven_hours()
    page = tab(site.player("Livia"), **PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/build/")
    expect(page.locator("#glance")).to_contain_text("Win chance")
    return page


def test_two_attacks_fit_2000_pixels_with_the_figures_and_the_button_in_view(page):
    page.get_by_label("Same levels for all").uncheck()
    expect(page.get_by_label("Power", exact=True).last).to_be_visible()
    languages = page.locator("#languages").bounding_box()["height"]  # They end every page, and are not the builder's.
    assert page.evaluate("document.documentElement.scrollHeight") - languages <= 2000
    for top in 0, 700, 2000:
        page.evaluate(f"scrollTo(0, {top})")
        for part in page.locator("#points"), page.locator("#glance"), button(page, "Save draft"):
            expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator("#glance b")).to_have_text(page.locator("#win-chance").inner_text())


def test_ties_and_looks_follow_the_typing_and_outlast_a_reload(page):
    page.get_by_label("Power", exact=True).first.fill("30")
    expect(page.get_by_label("Health", exact=True)).to_have_value("275")
    page.get_by_label("Same levels for all").uncheck()
    expect(page.get_by_label("Power", exact=True).last).to_have_value("30")
    page.get_by_text("Choose its look").tap()
    for change in button(page, "Shuffle its look").tap, lambda: page.get_by_label("Suit").press("PageUp"):
        page.get_by_label("Suit").fill("0")
        expect(page.locator("#preview [fill='#d61f1f']").first).to_be_attached()
        change()
        expect(page.locator("#preview [fill='#d61f1f']")).to_have_count(0)
    page.get_by_label("Crest 3").check()
    page.reload()
    expect(page.get_by_label("Crest 3")).to_be_checked()
    expect(page.get_by_label("Suit")).to_have_value("36")
    expect(page.get_by_label("Same levels for all")).not_to_be_checked()


def test_a_pinned_opponents_odds_follow_the_typing(page):
    page.get_by_text("Whom it beats").tap()
    page.get_by_role("button", name="Pin ").first.tap()
    pinned = page.locator("#odds > .match-ups b").first
    before = pinned.inner_text()
    page.get_by_label("Health", exact=True).fill("1")
    expect(pinned).not_to_have_text(before)
    expect(page.locator("#match-ups")).to_have_attribute("open", "")
    page.get_by_text("What the best builds use").tap()
    expect(page.get_by_text("Nearest style")).to_be_visible()


def test_no_count_of_news_breaks_the_header_of_a_small_phone(tab):
    livia = site.player("Livia")
    Item.objects.bulk_create(Item(player=livia, topic=Topic.DIGEST_OFF, is_big=True) for _ in range(1000))
    page = tab(livia, **PHONE | {"viewport": {"width": 360, "height": 740}})
    page.goto("/cups/")
    expect(page.locator("#unread .count")).to_contain_text("1,000")
    expect(page.locator("#unread .count")).to_be_in_viewport(ratio=1)
    assert page.locator(".masthead").bounding_box()["height"] < 60


def test_the_menu_holds_the_rest_of_the_site(tab):
    page = tab(site.player("Livia"), **PHONE)
    page.goto("/cups/")
    assert page.locator(".masthead").bounding_box()["height"] < 60
    page.get_by_text("More", exact=True).tap()
    expect(button(page, "Sign out")).to_be_in_viewport(ratio=1)
    page.locator("footer").tap(position={"x": 2, "y": 2})
    expect(button(page, "Sign out")).to_be_hidden()
