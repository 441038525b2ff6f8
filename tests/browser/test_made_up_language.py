"""Pages as scripts leave them, on a phone, in a language that is 40% longer."""

import pytest

from gladiators.models import Gladiator
from tests import site
from tests.browser.test_every_page import HAS_LOADED, SHOW_EVERYTHING
from tests.contests.arenas import player as player_named
from tests.fight_night.arenas import pages_through_a_night
from tests.languages.made_up import LANGUAGE
from tests.languages.unmarked import unmarked_in_page
from tests.six_hours import six_hours

WIDTH = 360
# The browser writes dates and durations by itself, and knows no made-up language.
DROP_TIMES = """() => {
    for (const each of document.querySelectorAll("time, .countdown")) each.remove();
}"""


@pytest.mark.smoke
@pytest.mark.parametrize("reader", ["visitor", "player"])
def test_nothing_is_unmarked_or_scrolls_sideways(tab, made_up_language, reader):
    six_hours()
    gladiator, draft = Gladiator.objects.exclude(owner=None).order_by("pk")
    paths = site.public_pages(gladiator) if reader == "visitor" else ["/", *site.own_pages(draft)]
    player = gladiator.owner if reader == "player" else None
    page, faults = tab(player, locale=LANGUAGE, viewport={"width": WIDTH, "height": 800}), []
    for path in paths:
        page.goto(path)
        page.wait_for_function(HAS_LOADED)
        page.evaluate(SHOW_EVERYTHING)
        if (wide := page.evaluate("document.documentElement.scrollWidth")) > WIDTH:
            faults.append(f"{path} is {wide} px wide")
        page.evaluate(DROP_TIMES)
        faults += [f"{path}: {word} is not marked" for word in unmarked_in_page(page.content())]
    assert faults == []


def test_nor_does_a_page_of_fight_night_scroll_sideways(tab, made_up_language, eve):
    too_wide = []
    for reader, path in pages_through_a_night(eve):
        page = tab(reader and player_named(reader), locale=LANGUAGE, viewport={"width": WIDTH, "height": 800})
        page.goto(path)
        page.evaluate(SHOW_EVERYTHING)
        if page.evaluate("document.documentElement.scrollWidth") > WIDTH:
            too_wide.append(path)
        page.close()
    assert too_wide == []
