"""Nothing tells a player how their own matches went until they have watched them."""

import re

import pytest

from arena_site.contests.models import Entry
from arena_site.contests.scheduler import follow_hours
from arena_site.contests.services import hosting
from arena_site.hourly.running.runner import run_due_hours
from arena_site.news.from_laurels import laurels_told
from arena_site.news.models import Outlet
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import EFFORT, as_, club, duel, enter, having_watched, host, named, player, today
from tests.hourly.arenas import QUICK, SLOW

TELLS = re.compile(
    r"You won|have won|won the|won Our|Won by|Won a match|The winner|You: |Your result|[1-9]–\d|\d–[1-9]|unread"
    r"|1 (daily|hosted) cup|1 league|Latest wins|cups [1-9]|You are \d"
)
WEEK = 7 * 24
FOUR = {"Ann": QUICK, "Bob": named(SLOW, "Bobs"), "Cat": named(SLOW, "Cats"), "Dan": named(SLOW, "Dans")}


def match_to_watch(page):
    found = re.search(r'href="([^"]*)1/\?all=1">Watch your', page.text)
    return found and found[1]


@pytest.mark.parametrize("name", ["Ann", "Bob"], ids=["winner", "loser"])
@pytest.mark.parametrize("how", ["skipping", "a week"])
def test_no_page_tells_until_they_have_watched_and_then_each_does(clock, name, how):
    office, pair = club("Ann", "Bob"), {"Ann": QUICK, "Bob": SLOW}
    as_(name).post("/news/outside/", {"action": "feed_on"})
    hosted = [hosting.host(player("Ann"), kind, f"Our {kind}", OPEN, 1, club=office) for kind in ("cup", "league")]
    contests = [enter(each, **pair).get_absolute_url() for each in (today().cup, *hosted)]
    clock.play(3)
    feed = re.search(rf"/[\w/.]*{Outlet.objects.get().token}[\w/.]*", as_(name).get("/news/outside/").text)[0]
    house = office.get_absolute_url()
    paths = [
        *contests,
        *(f"{each}ties/1/1/" for each in contests),
        house,
        f"{house}news/",
        feed.split("testserver")[-1],
    ]
    paths += ["/cups/", "/cups/?mine=1", "/compete/", "/season/", "/players/Ann/", "/news/"]

    def telling(client, paths):
        return {path: found[0] for path in paths if (found := TELLS.search(site.words(client.get(path))))}

    assert telling(as_(name), [*paths, "/"]) == {}
    if how == "a week":
        clock.wait(WEEK)
        paths[paths.index("/season/")] = "/season/?month=202611"
    client = having_watched(name) if how == "skipping" else as_(name)
    assert set(telling(client, paths)) >= set(paths) - {"/compete/"}


def test_a_clubs_grid_leaves_out_a_duel_until_it_is_watched(clock):
    page, fought = club("Ann", "Bob").get_absolute_url(), duel()
    as_("Bob").get(fought.get_absolute_url(), {"result": 1})
    assert ["1–0" in site.words(as_(name).get(page)) for name in ("Ann", "Bob")] == [False, True]


@pytest.mark.parametrize(("kind", "rounds"), [("cup", 2), ("league", 3)])
def test_the_page_gives_one_match_at_a_time_and_then_opens_on_their_path(clock, kind, rounds):
    address, ann = host(kind, **FOUR).get_absolute_url(), as_("Ann")
    clock.play(rounds)
    for watched in range(rounds):
        page = ann.get(address)
        match = match_to_watch(page)
        assert page.text.count('class="match"') == watched + 1
        assert page.text.count("Fight 1") == watched
        assert 'id="result"' not in ann.get(match).text
        result = ann.get(match, {"result": 1})
        assert "Quick wins 2–0" in site.words(result)
        assert match_to_watch(result) == match_to_watch(ann.get(address))
    said = site.words(ann.get(address))
    assert "You have won!" in said
    assert kind == "league" or said.index("My matches") < said.index("You have won!")


def test_a_round_fought_after_skipping_is_hidden_again_and_one_who_is_out_sees_the_rest(clock, client):
    cup = host(**FOUR)
    address = cup.get_absolute_url()
    clock.play()
    (beaten,) = (match for match in cup.matches() if cup.entries.get(name="Quick").place in match.places)
    loser = cup.entries.exclude(name="Quick").get(place__in=beaten.places).owner.username
    for name in "Ann", loser:
        as_(name).get(f"{address}skip/")
        assert match_to_watch(as_(name).get(address))
        assert "The bracket" in as_(name).post(f"{address}skip/", follow=True).text
    clock.play()
    assert match_to_watch(as_("Ann").get(address)) == f"{address}ties/2/1/"
    assert all("The winner" in each.get(address).text for each in (as_(loser), client))


@pytest.mark.parametrize("hour_seconds", [60, 3600])
def test_a_duel_counts_as_watched_after_a_real_week_however_short_the_hours(clock, settings, hour_seconds):
    settings.ARENA_HOUR_SECONDS = hour_seconds
    url = duel().get_absolute_url()
    clock.wait(WEEK - 1)
    assert Entry.objects.unwatched_by(player("Ann")).exists()
    assert "Ann wins" not in site.words(as_("Ann").get(url))
    clock.wait(1)
    assert not Entry.objects.unwatched_by(player("Ann")).exists()
    assert ">Watch<" not in as_("Ann").get("/duels/").text
    assert "Ann wins 2–0" in site.words(as_("Ann").get(url))


def test_a_laurel_that_was_held_back_is_shown_and_told_after_the_week(clock):
    list(laurels_told())
    duel()
    list(laurels_told())
    assert "You earned a laurel" not in as_("Ann").get("/news/").text
    clock.wait(WEEK)
    list(laurels_told())
    assert "You earned a laurel: Duelist!" in site.words(as_("Ann").get("/news/"))
    assert as_("Ann").get("/players/Ann/").context["laurels"].won


def test_a_match_fought_today_in_a_league_that_began_eight_days_ago_is_hidden_and_the_old_one_is_not(clock):
    url = host("league", **FOUR).get_absolute_url()
    clock.play()
    clock.wait(WEEK + 24)
    assert not match_to_watch(as_("Ann").get(url))
    clock.play()
    assert match_to_watch(as_("Ann").get(url)).startswith(f"{url}ties/2/")


def test_the_week_starts_when_a_round_is_fought_and_not_at_the_hour_that_it_belongs_to(clock):
    url = host(**FOUR).get_absolute_url()
    clock.wait(1)
    run_due_hours()
    clock.wait(WEEK + 24)
    follow_hours(effort=EFFORT)
    assert match_to_watch(as_("Ann").get(url)).startswith(f"{url}ties/1/")
