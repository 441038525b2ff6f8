import pytest
from django.test import Client

from arena_site.contests.models import SeasonLine
from arena_site.gauntlet import services, visitors
from arena_site.gauntlet.models import Run
from tests import site
from tests.contests.arenas import player
from tests.gauntlet.runs import BODY_GIFTS, PAR_CHOICES, audit, play, run_by, seed_for, send
from tests.site import PASSWORD, words

pytestmark = pytest.mark.usefixtures("gauntlet")


def sign_up(client, path="/"):
    form = {"username": "Newt", "password1": PASSWORD, "password2": PASSWORD, "next": path}
    return client.post("/accounts/signup/", form, follow=True)


def sign_in(client, path="/"):
    return client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD, "next": path}, follow=True)


def test_a_visitors_run_is_on_no_board_until_signing_up_keeps_it_with_its_points(client):
    run = play(client, [0])
    for choice in PAR_CHOICES[1:]:
        services.choose(run, choice, seed=seed_for(run, choice, "first"))
    assert "Sign up before the day ends, and this run counts" in words(client.get(run.get_absolute_url()))
    assert "No player has run it yet." in words(client.get("/gauntlet/1/"))
    assert "Your run is kept, and counts on today's board." in words(sign_up(client, run.get_absolute_url()))
    assert Run.objects.ranked().get().owner.username == "Newt"
    assert SeasonLine.objects.get().by_feat == {"gauntlet": 2}
    assert audit() == []


def test_signing_up_halfway_keeps_both_runs_and_the_open_tab_goes_on(client):
    practice, daily = play(client, [1], "/gauntlet/practice/"), play(client, [1, 1])
    page = client.get(daily.get_absolute_url())
    sign_up(client)
    send(client, page, 1)
    assert dict(player("Newt").runs.values_list("key", "counted")) == {practice.key: 0, daily.key: 3}


def test_signing_up_after_the_day_makes_it_practice(client, clock):
    run = play(client, BODY_GIFTS)
    clock.wait(2)
    assert "is kept as practice." in words(sign_up(client, run.get_absolute_url()))
    assert not Run.objects.counting().exists()
    assert audit() == []


def test_signing_in_makes_it_practice_and_leaves_the_players_own_run(client):
    site.player("Ann")
    own, scouting = run_by("Ann", [0]), play(client, [1, 1, 1])
    page = words(sign_in(client, scouting.get_absolute_url()))
    assert "is kept as practice." in page
    assert "Fight 4 of 10 Practice run" in page
    assert Run.objects.counting().get().fights_data == own.fights_data
    assert Run.objects.for_practice().get().fights_data == scouting.fights_data
    assert audit() == []


def test_of_a_players_practice_and_a_visitors_the_later_is_kept(client):
    play(site.signed_in(site.player("Ann")), [1], "/gauntlet/practice/")
    later = play(client, [1], "/gauntlet/practice/")
    sign_in(client)
    assert list(player("Ann").runs.all()) == list(Run.objects.all()) == [later]


def test_but_todays_run_or_the_one_that_they_came_from_goes_first(clock):
    site.player("Ann")
    for comes_from_practice in False, True:
        client = Client()
        daily, practice = play(client, [1]), play(client, [1], "/gauntlet/practice/")
        page = sign_in(client, practice.get_absolute_url() if comes_from_practice else "/")
        assert list(Run.objects.all()) == [practice if comes_from_practice else daily]
        assert "An account keeps one practice run, so any other is gone." in words(page)


@pytest.mark.parametrize("path", ["/gauntlet/", "/gauntlet/practice/"])
def test_after_signing_out_the_browser_has_no_hold_on_the_run(client, path):
    run = play(client, [1], path)
    sign_up(client)
    client.post("/accounts/logout/")
    assert "Newt won" in words(client.get(run.get_absolute_url()))
    assert play(client, [1], path) != run


def test_a_closed_arena_does_not_offer_to_sign_up(client, settings):
    settings.ARENA_SIGNUPS = "closed"
    text = words(client.get(play(client, BODY_GIFTS).get_absolute_url()))
    assert "Only players' runs go on the board. This arena is not taking new players." in text
    assert "Sign up" not in text


def test_one_address_can_begin_only_so_many_runs(monkeypatch):
    monkeypatch.setattr(visitors, "RUNS_AN_HOUR", 2)
    clients = [Client() for _ in range(3)]
    assert [send(each, each.get("/gauntlet/"), 1).status_code for each in clients] == [200, 200, 429]
    assert play(clients[0], [1]).fight_count == 2


def test_only_so_many_are_kept_and_the_longest_unplayed_goes(monkeypatch):
    monkeypatch.setattr(visitors, "MOST_RUNS_KEPT", 2)
    players, keen = run_by("Ann", [1]), Client()
    runs = [play(each, [1]) for each in (keen, Client(), keen, Client())]
    assert set(Run.objects.all()) == {players, runs[0], runs[3]}


def test_they_are_deleted_after_two_weeks_unplayed(client, clock):
    players, _ = run_by("Ann", [1]), play(client, [1])
    clock.wait(13 * 24)
    visitors.delete_old_runs()
    assert Run.objects.count() == 2
    clock.wait(25)
    visitors.delete_old_runs()
    assert list(Run.objects.all()) == [players]
