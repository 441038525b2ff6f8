"""Nothing tells a player how their own matches went until they have watched them."""

import re

import pytest

from arena_site.contests.playing import hosting
from arena_site.news.models import Outlet
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import as_, club, duel, enter, having_watched, host, named, player, today
from tests.hourly.arenas import QUICK, SLOW

TELLS = re.compile(
    r"You won|have won|won the|won Our|Won by|Won a match|The winner|You: |Your entry|[1-9]–\d|\d–[1-9]|unread"
    r"|1 (daily|hosted) cup|1 league|Latest wins|cups [1-9]|You are \d"
)
FOUR = {"Ann": QUICK, "Bob": named(SLOW, "Bobs"), "Cat": named(SLOW, "Cats"), "Dan": named(SLOW, "Dans")}


def match_to_watch(page):
    found = re.search(r'href="([^"]*)1/\?all=1">Watch your', page.text)
    return found and found[1]


@pytest.mark.parametrize("name", ["Ann", "Bob"], ids=["winner", "loser"])
def test_no_page_tells_until_they_have_watched_and_then_each_does(clock, name):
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
    assert set(telling(having_watched(name), paths)) >= set(paths) - {"/compete/"}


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
        assert (page.text.count('class="match"'), page.text.count("Game 1")) == (watched + 1, watched)
        assert 'id="result"' not in ann.get(match).text
        result = ann.get(match, {"result": 1})
        assert "Quick wins 2–0" in site.words(result)
        assert match_to_watch(result) == match_to_watch(ann.get(address))
    said = site.words(ann.get(address))
    assert "You have won!" in said
    assert kind == "league" or said.index("My path") < said.index("You have won!")


def test_a_round_fought_after_skipping_is_hidden_again_and_one_who_is_out_sees_the_rest(clock, client):
    cup = host(**FOUR)
    address = cup.get_absolute_url()
    clock.play()
    (beaten,) = (match for match in cup.ties() if cup.entries.get(name="Quick").place in match.places)
    loser = cup.entries.exclude(name="Quick").get(place__in=beaten.places).owner.username
    for name in "Ann", loser:
        as_(name).get(f"{address}skip/")
        assert match_to_watch(as_(name).get(address))
        assert "The bracket" in as_(name).post(f"{address}skip/", follow=True).text
    clock.play()
    assert match_to_watch(as_("Ann").get(address)) == f"{address}ties/2/1/"
    assert all("The winner" in each.get(address).text for each in (as_(loser), client))
