"""With nothing switched on, no page tells a player how the last night went until they have watched it."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import transaction

from arena_site.contests.season_scoring import count_title_fights
from arena_site.hourly.models import Arena
from arena_site.hourly.rules import play as play_module
from arena_site.hourly.status import ArenaStatus
from arena_site.news.from_laurels import laurels_told
from arena_site.news.models import Outlet
from combat.rules.events import Outcome
from tests import site
from tests.contests.arenas import as_, club, duel, having_watched
from tests.fight_night.arenas import skip_the_night
from tests.site import words

BELT = "Boris earned the Bronson belt for life!"
_CHANGEABLE = re.compile(r'\s+|token"(?: value=|: )"[\w-]+"|\d\d:\d\d:\d\d[.\d]*|card.png\?v=\w+')


def play(eve, hours=1):
    eve.play(hours)
    list(count_title_fights())
    list(laurels_told())


def pages_for(eve, office):
    paths = ["/", "/news/", "/story/", "/stable/", "/compete/", "/season/", "/titles/", "/titles/bronson/", "/battles/"]
    paths += ["/titles/villanova/", "/hall-of-fame/", "/scoreboard/", "/scoreboard/?board=month", "/hours/2/"]
    paths += ["/fight-night/", "/fight-night/2/", "/fight-night/2/?results=1", "/fight-night/plans/", "/build/compare/"]
    paths += ["/exhibitions/?q=b"]
    paths += ["/players/bob/", "/players/dee/", "/accounts/data.json", office, f"{office}news/"]
    for name in "Boris", "Bea":
        paths += [eve[name].get_absolute_url() + part for part in ("", "career/", "scouting/")]
    return paths


@pytest.mark.parametrize("who", ["bob", "dee", "eve"])
def test_every_page_is_the_same_whoever_won(eve, who, monkeypatch):
    """The night is played twice, from the same odds and to opposite results, and the reader is shown both."""
    eve.with_real_builds()
    office = club("bob", "dee", "eve").get_absolute_url()
    eve.pick("eve", "Bea", "Boris")
    list(laurels_told())
    reader, shown, real = as_(who), {}, play_module.fight
    reader.get("/")
    eve.traveller.shift(timedelta(hours=1))

    for outcome in Outcome.FIRST, Outcome.SECOND:

        def rigged(*arguments, bout, outcome=outcome):
            report = real(*arguments, bout=bout)
            return replace(report, outcome=outcome) if bout else report

        monkeypatch.setattr(play_module, "fight", rigged)
        with transaction.atomic():
            eve.tick()
            play(eve, 0)
            assert eve.title_fight().outcome == outcome
            for cache in caches.all():
                cache.clear()
            shown[outcome] = {path: _CHANGEABLE.sub("", reader.get(path).text) for path in pages_for(eve, office)}
            transaction.set_rollback(True)
    assert [path for path, text in shown[Outcome.FIRST].items() if shown[Outcome.SECOND][path] != text] == []


@pytest.mark.parametrize(
    ("path", "result"),
    [
        ("/titles/", "Vic by bob"),
        ("/titles/villanova/", "Reigning"),
        ("/players/bob/", "Belted"),
        ("/season/", "titles 4"),
        ("/news/", BELT),
    ],
)
def test_one_tap_shows_one_page_and_leaves_the_rest_hidden(eve, path, result):
    play(eve)
    bob = as_("bob")
    hidden = bob.get(path)
    assert result not in words(hidden)
    assert 'href="?anyway=1&amp;night=2"' in hidden.text
    assert result in words(bob.get(f"{path}?anyway=1&night=2"))
    assert BELT not in words(bob.get("/"))


def test_a_page_that_was_shown_anyway_does_not_give_the_next_night_away_when_it_is_reloaded(eve):
    link = f"/titles/?{ArenaStatus().anyway_query}"
    play(eve)
    assert "Vic by bob" not in words(as_("bob").get(link))


@pytest.mark.parametrize("who", ["Vic", "Val"], ids=["winner", "loser"])
def test_a_plan_that_is_still_sealed_does_not_tell_who_lost_a_dispute(eve, who):
    eve.seal(who, "psi")
    play(eve)
    owner = site.signed_in(eve[who].owner)
    assert "the plan that you sealed" not in words(owner.get("/stable/"))
    assert owner.get("/accounts/data.json").json()["plans"] == []


def test_watching_one_fight_shows_its_result_alone_and_the_last_one_shows_them_all(eve):
    play(eve)
    bob = as_("bob")
    dispute, villanova, bronson = (bob.get(f"/fight-night/2/{place}/").context["battle"].pk for place in (1, 2, 3))
    bob.post("/fight-night/watched/", {"night": 2, "battle": bronson}, headers=site.HTMX)
    results = words(bob.get("/fight-night/2/?results=1"))
    assert "Boris by bob beat Bea" in results
    assert "Vic by bob beat" not in results
    assert "Watch the rest" in results
    assert BELT not in words(bob.get("/"))

    onward = bob.post("/fight-night/watched/", {"night": 2, "battle": dispute, "next": "/fight-night/2/2/"})
    assert onward["Location"] == "/fight-night/2/2/"
    assert bob.get("/fight-night/2/").context["show"].start_url == "/fight-night/2/2/"
    assert bob.get("/fight-night/2/2/").context["next_bout"] is None
    bob.post("/fight-night/watched/", {"night": 2, "battle": villanova})
    assert BELT in words(bob.get("/"))
    assert "ready to watch" not in words(bob.get("/"))


def test_what_was_left_out_is_news_once_it_may_be_told_however_often_home_was_opened(eve):
    bob = as_("bob")
    bob.get("/")
    for _ in range(3):
        play(eve)
        assert BELT not in words(bob.get("/"))
        assert 'class="count ' not in bob.get("/rules/").text
    eve.traveller.shift(timedelta(minutes=40))
    skip_the_night(bob)
    assert 'class="count ' in bob.get("/rules/").text
    assert BELT in words(bob.get("/"))
    assert 'class="count ' not in bob.get("/rules/").text


def test_it_is_told_for_one_whole_visit_to_a_player_who_comes_back_when_another_night_is_hidden(eve):
    eve.set_record("Otto", 10, 2)
    bob = as_("bob")
    bob.get("/")
    play(eve)
    bob.get("/")
    play(eve, 25)
    for _ in range(2):
        home = words(bob.get("/"))
        assert "Its results are hidden" in home
        assert BELT in home
    play(eve, 5)
    assert BELT not in words(bob.get("/"))


def test_it_is_shown_when_the_next_lineup_goes_out(eve):
    play(eve, 20)
    assert BELT not in words(as_("bob").get("/news/"))
    play(eve)
    assert BELT in words(as_("bob").get("/news/"))


def test_every_owner_who_fought_gets_the_same_link_and_no_call_to_seal_a_plan(eve):
    eve.set_record("Otto", 10, 2)
    play(eve)
    for who in "bob", "dee":
        home = as_(who).get("/")
        assert '<a href="/fight-night/?anyway=1&amp;night=2">See what comes next</a>' in home.text
        assert "It gives these results away. See what comes next" in words(home)
        assert "Strike with" not in home.text
    assert "Boris meets Otto" in words(as_("bob").get("/fight-night/?anyway=1"))


def test_what_earns_points_is_explained_while_the_table_is_hidden(eve):
    play(eve)
    season = words(as_("bob").get("/season/"))
    assert "What earns points" in season
    assert "pick a total" not in season


def test_a_player_can_turn_it_off_and_on(eve):
    play(eve)
    bob = as_("bob")
    assert "Always show results at once" in words(bob.get("/accounts/"))
    bob.post("/fight-night/hiding/", {"action": "show"})
    assert BELT in words(bob.get("/"))
    bob.post("/fight-night/hiding/", {"action": "hide"})
    assert BELT not in words(bob.get("/"))


def test_a_night_from_before_the_upgrade_counts_as_watched(eve):
    play(eve)
    Arena.objects.update(last_night=None)
    assert BELT in words(as_("bob").get("/"))


def test_visitors_the_api_and_feeds_are_told_at_once_and_share_no_cached_part_with_a_player(eve, client):
    Outlet.objects.create(player=eve["Boris"].owner, kind="feed", token="feed", site="http://a")
    play(eve)
    assert "Vic by bob" not in words(as_("bob").get("/titles/"))
    assert "Vic by bob" in words(client.get("/titles/"))
    assert "Vic by bob" not in words(as_("ann").get("/titles/"))
    assert as_("bob").get("/api/v1/titles/villanova").json()["reign"]["gladiator"] == eve["Vic"].pk
    assert BELT in client.get("/news/feed/feed/").text


def test_an_exhibition_and_the_builder_do_not_tell_who_is_champion(eve, client):
    play(eve)
    bob, vic = as_("bob"), eve["Vic"]
    assert (
        "bout="
        not in client.get(vic.get_absolute_url()).text + client.get("/exhibitions/?q=vic").text.partition("Found by")[2]
    )
    assert "Villanova" not in words(bob.post("/build/odds/", site.form(), headers=site.HTMX))
    exhibition = f"/exhibitions/?first={eve['Otto'].pk}&second={vic.pk}"
    assert client.get(exhibition, follow=True).context["heading"] == "Exhibition with championship rounds"
    hidden = bob.get(exhibition, follow=True)
    assert hidden.context["heading"] == "Exhibition"
    assert hidden.context["replay"].transcript.luck == (0, 0)


def test_a_players_own_data_leaves_out_the_laurel_of_an_unwatched_duel(eve):
    duel("ann", "bob")
    list(laurels_told())

    def laurels(query=""):
        return [each["key"] for each in as_("ann").get(f"/accounts/data.json{query}").json()["laurels"]]

    assert "duel" not in laurels()
    assert "duel" in laurels("?anyway=1")
    having_watched("ann")
    assert "duel" in laurels()


def test_marking_a_fight_never_leads_off_the_site(eve):
    assert as_("bob").post("/fight-night/watched/", {"next": "//example.org/"})["Location"] == "/fight-night/"
