"""A club's season table, and what a month's end gives each player and each club."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from arena_site.contests import season_scoring
from arena_site.contests.models import Award
from arena_site.contests.rules.seasons import days_left
from arena_site.news.inbox import timeline
from arena_site.news.models import Item, Topic
from tests.contests.arenas import as_, club, player
from tests.fight_night.arenas import skip_the_night
from tests.site import words


@pytest.fixture
def office(eve):
    """In January, Bob won 4 points on fight night. Ann has 2, and Cy none. Zed, who has 9, is in no club."""
    office = club("cy", "ann", "bob", "idle")
    eve.pick("eve", "Boris", "Bea")
    eve.play()
    list(season_scoring.count_title_fights())
    for name, points in ("ann", 2), ("zed", 9):
        award = Award(
            player=player(name), month=202601, feat="puzzle", points=points, earned_at=timezone.now(), source=1
        )
        season_scoring.give([award])
    return office.get_absolute_url()


@pytest.fixture
def february(office, eve):
    eve.play(6)
    season_scoring.crown_winners(timezone.now())


@pytest.mark.parametrize(("moment", "days"), [((2026, 2, 1), 28), ((2026, 2, 27, 12), 2), ((2026, 12, 31, 23, 59), 1)])
def test_the_days_left_include_today(moment, days):
    assert days_left(datetime(*moment, tzinfo=UTC)) == days


def test_a_clubs_page_leads_with_its_members_table_and_the_days_left(office):
    page = words(skip_the_night(as_("cy")).get(office))
    assert "The January 2026 season This is its last day." in page
    assert "bob 4 points ann 2 points cy 0 points idle 0 points" in page
    assert "zed" not in page
    assert page.index("The January 2026 season") < page.index("Cups and leagues")


def test_a_club_gets_its_podium_in_its_news_and_on_its_page(office, february):
    (podium,) = timeline(list(Item.objects.filter(topic=Topic.PODIUM)))
    assert podium.say().splitlines() == [
        "The January 2026 season is over. This is the club's podium:",
        "bob is 1st, with 4 points.",
        "ann is 2nd, with 2 points.",
    ]
    cy = skip_the_night(as_("cy"))
    assert "28 days are left." in words(cy.get(office))
    assert 'href="?month=202601"' in cy.get(office).text
    assert "bob 1 4 points ann 2 2 points bob 4 points ann 2 points What earns points" in words(cy.get(podium.url))


def test_each_player_who_played_is_told_of_their_card_once(office, february):
    season_scoring.crown_winners(timezone.now())
    told = Item.objects.filter(topic=Topic.MONTH).values_list("player__username", flat=True)
    assert sorted(told) == ["ann", "bob", "cy", "dee", "eve", "zed"]


def test_a_card_has_the_month_and_a_picture_for_anyone_with_its_link(office, february, client):
    path = f"/season/202601/{player('bob').pk}/"
    card = words(client.get(path))
    assert "bob January 2026 They came 2nd in the season, with 4 points." in card
    assert "Titles won2 Belts1" in card
    assert "Right picks1/1" in words(client.get(f"/season/202601/{player('eve').pk}/"))
    assert client.get(f"{path}card.png")["Content-Type"] == "image/png"
    assert "They came" not in words(as_("bob").get(path))


@pytest.mark.parametrize(
    ("month", "name"), [(202601, "idle"), (202602, "bob"), (202512, "bob"), (202613, "bob"), (1, "bob")]
)
def test_there_is_none_for_a_month_that_was_not_played_or_has_not_ended(office, february, client, month, name):
    assert client.get(f"/season/{month}/{player(name).pk}/").status_code == 404


def test_a_month_in_which_nobody_scored_has_its_cards_too_and_a_late_point_does_not_repeat_them(eve):
    eve.play(7)
    assert Item.objects.filter(topic=Topic.MONTH).count() == 5
    list(season_scoring.count_title_fights())
    assert season_scoring.crown_winners(timezone.now())
    assert Item.objects.filter(topic=Topic.MONTH).count() == 5
