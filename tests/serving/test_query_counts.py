import re

import pytest
from django.db import connection
from django.test import Client

from arena_site.contests.scheduler import follow_hours
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.news.from_laurels import laurels_told
from gladiators.models import Gladiator
from tests import site
from tests.benchmarks import bulk, bulk_contests, visits, work
from tests.contests.arenas import EFFORT, Clock, as_, club, duel, having_watched, player, with_an_easy_boss
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.usefixtures("database")


MOST_QUERIES = 14
MOST_ON_A_BUSY_HOME = 17
MOST_ON_A_CLUB = 16
MOST_ON_AN_IDLE_HOME = 15
MOST_ON_ONES_OWN_PAGE = 18
JOIN_COLLAPSE_LIMIT = 8  # PostgreSQL's


def each_select(sql):
    """From the innermost out, with the word SUBQUERY for each that it holds."""
    while inner := re.search(r"\(([^()]*)\)", sql):
        if is_select := inner[1].startswith("SELECT "):
            yield inner[1]
        sql = sql.replace(inner[0], "SUBQUERY" if is_select else inner[1])
    yield sql


def refusing_subqueries_joined_last(execute, sql, *rest):
    """These tables are too small to show the cost. `InSmallSubquery` is the cure."""
    for select in each_select(sql):
        if connection.vendor == "postgresql" and (subqueries := select.count(" IN SUBQUERY")):
            assert 1 + select.count(" JOIN ") + subqueries <= JOIN_COLLAPSE_LIMIT, sql
    return execute(sql, *rest)


def query_counts():
    """By a new client each time, which has an empty page cache."""
    connection.cursor().execute("ANALYZE")  # PostgreSQL would plan for the empty tables it last saw
    owner = visits.subject().owner
    counts = {}
    for name, path in (visits.pages() | visits.contest_pages() | visits.api_lists()).items():
        for who, client in ("visitor", Client()), ("player", site.signed_in(owner)):
            with connection.execute_wrapper(refusing_subqueries_joined_last):
                counts[name, who] = visits.uncached(client, path)["queries"]
    return counts


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_no_page_takes_more_queries_than_its_limit_or_more_as_history_grows():
    bulk.load(gladiators=300, hours=30)
    work.fight_night()
    bulk_contests.load(days=2)
    before = query_counts()
    work.hours(3)
    after = query_counts()
    counts = (*before.items(), *after.items())
    limits = {("home", "player"): MOST_ON_A_BUSY_HOME, ("club", "player"): MOST_ON_A_CLUB}
    assert {page: count for page, count in counts if count > limits.get(page, MOST_QUERIES)} == {}
    assert {page: (before[page], count) for page, count in after.items() if count > before[page]} == {}


@pytest.mark.django_db(transaction=True)
def test_nor_does_one_with_all_that_a_fight_night_adds(eve):
    """An offer, a line, and a club that has the bill and then the summary."""
    office = club("dee")
    Gladiator.objects.filter(name="Bea").update(heir_of=eve["Otto"])
    Gladiator.objects.filter(name="Otto").update(owner=player("dee"))
    follow_hours(effort=EFFORT)
    eve.close_again()
    bea, dee = eve["Bea"].get_absolute_url(), as_("dee")
    paths = ["/", "/stable/", "/fight-night/", bea, f"{bea}career/", office.get_absolute_url()]
    counts = {path: visits.uncached(dee, path)["queries"] for path in paths}
    counts["a friend's line-up"] = visits.uncached(as_("eve"), "/fight-night/")["queries"]
    eve.play()
    paths += [
        "/fight-night/2/",
        "/fight-night/2/1/",
        "/fight-night/2/3/",
        "/fight-night/2/?results=1&anyway=1",
        "/?anyway=1",
    ]
    counts |= {f"{path} afterwards": visits.uncached(dee, path)["queries"] for path in paths}
    limits = {
        "/": MOST_ON_A_BUSY_HOME,
        "/?anyway=1 afterwards": MOST_ON_A_BUSY_HOME,
        office.get_absolute_url(): MOST_ON_A_CLUB,
    }
    assert {page: count for page, count in counts.items() if count > limits.get(page, MOST_QUERIES)} == {}


@pytest.mark.django_db(transaction=True)
def test_an_idle_home_and_ones_own_page_take_no_more_than_they_do_today(settings, time_machine):
    """Home looks for a next lesson when nothing waits, and a player's own page for the laurels within reach."""
    settings.ARENA_HOUSE = False
    clock = Clock(time_machine)
    site.enter(site.draft(player("Ann")))
    clock.play(2)
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    duel("Ann", "Bob")
    having_watched("Ann")
    list(laurels_told())
    assert visits.uncached(as_("Ann"), "/")["queries"] <= MOST_ON_AN_IDLE_HOME
    assert visits.uncached(as_("Ann"), "/players/Ann/")["queries"] <= MOST_ON_ONES_OWN_PAGE
