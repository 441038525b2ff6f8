"""A reader who has the browser hide every result, on the morning after a fight night."""

import re

from playwright.sync_api import expect

from arena_site.hourly.models import Arena
from combat.models import Battle
from tests.browser.test_mishaps import PHONE, button
from tests.contests.arenas import as_, club, player
from tests.fight_night.arenas import skip_the_night

TELLS = re.compile(
    r"\d+–\d+–\d+|won \d|\bwon the|\bbeat |defended|earned the|lost a fight|in round \d|\d+ Luck\n|unread"
    r"|(Villanova|Bronson) champion\b|It holds the|No champion|Reigning|is in line|No title fight|Next title fight"
    r"|It lost to|is unlucky|is next in line",
    re.IGNORECASE,
)
OPEN_FOLDS = "document.querySelectorAll('main details').forEach((fold) => (fold.open = true))"


def test_no_page_tells_with_the_switch_on_though_each_does_with_it_off(tab, eve):
    office = club("bob").get_absolute_url()
    eve.play(7)
    skip_the_night(as_("bob"))
    boris = eve["Boris"].get_absolute_url()
    paths = ["/", "/news/", "/story/", "/stable/", "/titles/", "/titles/bronson/", "/titles/villanova/", "/battles/"]
    paths += ["/fight-night/", "/scoreboard/", "/hours/2/", "/hall-of-fame/", "/players/bob/", "/exhibitions/"]
    paths += [boris, f"{boris}career/", office, f"{office}news/"]
    page = tab(player("bob"), **PHONE)

    def telling():
        found = {}
        for path in paths:
            page.goto(path)
            page.evaluate(OPEN_FOLDS)
            if told := TELLS.search(page.locator("body").inner_text()):
                found[path] = told[0]
        return found

    assert list(telling()) == paths
    page.locator(".menu summary").tap()
    button(page, "Hide all results until I watch").tap()
    assert telling() == {}


def test_standings_are_behind_a_tap_and_a_battle_that_is_watched_shows_its_result(tab, eve):
    eve.play()
    Arena.new_edition()
    page = tab(**PHONE)
    page.goto("/battles/")
    button(page, "Hide all results until I watch").tap()
    page.goto("/titles/")
    expect(page.locator(".thrones")).to_be_hidden()
    button(page, "Show the champions").tap()
    expect(page.locator(".thrones")).to_be_visible()

    page.goto(Battle.objects.latest("pk").get_absolute_url())
    page.locator("#to-end").tap()
    page.goto("/battles/")
    expect(page.locator(".verdict .gives-away:visible")).to_have_count(1)
    button(page, "Stop hiding results").tap()
    expect(page.locator(".verdict .gives-away:visible")).to_have_count(Battle.objects.count())
