import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from arena_site.accounts.models import BlockedWord
from arena_site.contests.models import Award
from arena_site.gauntlet import services
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.appearance import dressed
from arena_site.gauntlet.rules.gifts import Gift
from arena_site.hourly.models import Arena
from gladiators.rules import links
from tests.contests.arenas import as_, club, player
from tests.fight_night.test_closing_time import overlapping
from tests.gauntlet.runs import BODY_GIFTS, PAR_CHOICES, audit, form_on, open_gauntlet, play, run_by, send
from tests.site import words


@pytest.fixture(params=["player", "visitor"])
def reader(request, clock):
    return as_("Ann") if request.param == "player" else Client()


def path_of(response):
    return response.request["PATH_INFO"]


def test_looking_stores_nothing_and_shows_the_same_gladiator_again(gauntlet, reader):
    first, again = reader.get("/gauntlet/"), reader.get("/gauntlet/")
    assert first.context["own"].name == again.context["own"].name
    assert "no-store" in again["Cache-Control"]
    assert not Run.objects.exists()


def test_the_first_screen_teaches_and_sets_the_numbers_against_each_other(gauntlet, client):
    text = words(client.get("/gauntlet/"))
    assert "Win as many of ten fights as you can" in text
    assert "Ghost 1 It is the computer's ghost. 96 Health" in text
    assert "Its 4 shots 2 2 2 2 – Your protection 0 0 0 0 0 It deals 90 damage a round (Accuracy 6, Power 22)." in text
    assert "Your 4 shots 2 2 – 4 – Its protection 0 0 0 0 0 You deal 50 damage a round (Accuracy 6, Power 12)." in text
    assert "Speed You shoot more often, and sooner. Speed 2 → 4 Health 96 → 86" in text


def test_a_choice_leads_to_its_fight_and_the_cards_turn_over(gauntlet, reader):
    page = send(reader, reader.get("/gauntlet/"), 1)
    run = Run.objects.get()
    assert path_of(page) == run.fight_url(1)
    assert "Speed 46% Best here Toughness 40% Yours Health 15% Speed was best here, since you deal" in words(page)
    assert page.context["report"].outcome == run.fights[0].outcome
    assert "Fight 2 of 10" in words(reader.get("/gauntlet/", follow=True))


def test_a_gift_that_cannot_be_taken_says_why_and_is_refused(gauntlet, client):
    offers = ((Gift("speed"), Gift("armor"), Gift("haymaker")),) * 10
    Gauntlet.objects.update(track_data=replace(gauntlet.track, offers=offers).to_data())
    page = client.get(play(client, [2]).get_absolute_url())
    assert "Haymaker You cannot take it, since it would leave no Speed." in words(page)
    assert 'value="2" required disabled' in page.text
    assert "You cannot take that gift." in words(send(client, page, 2))
    assert "Haymaker You could not take it." in words(send(client, page, 1))


@pytest.mark.parametrize("changes", [{"choice": ""}, {"choice": "3"}, {"choice": "-1"}, {"fight": "x"}, {"fight": "5"}])
def test_a_bad_form_chooses_nothing_and_says_so(gauntlet, reader, changes):
    action, fields = form_on(reader.get("/gauntlet/"))
    page = reader.post(action, fields | {"choice": "0"} | changes, follow=True)
    assert "Fight 1 of 10" in words(page)
    assert "notice error" in page.text
    assert not Run.objects.exists()


@pytest.mark.parametrize("path", ["/gauntlet/", "/gauntlet/practice/"])
@pytest.mark.parametrize("made", [0, 3])
def test_a_second_tap_or_an_old_tab_leads_to_the_same_fight(gauntlet, reader, path, made):
    page = reader.get(play(reader, BODY_GIFTS[:made], path).get_absolute_url() if made else path, follow=True)
    first = send(reader, page, 1)
    fights = Run.objects.get().fights_data
    second, other = send(reader, page, 1), send(reader, page, 0)
    assert path_of(first) == path_of(second) == path_of(other)
    assert "already taken" not in words(second)
    assert "for this fight, and a choice is final." in words(other)
    assert Run.objects.get().fights_data == fights


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("made", [0, 2])
def test_of_two_choices_at_once_one_is_stored(gauntlet, monkeypatch, made):
    run_by("Ann", BODY_GIFTS[:made])
    reader = Reader(player("Ann").pk)
    one, other = (reader.run_at(gauntlet) or services.new_daily_run(reader, gauntlet) for _ in range(2))
    connection.close()
    early, late = overlapping(
        monkeypatch, services, "_add", lambda: services.choose(one, 0), lambda: services.choose(other, 1)
    )
    assert early.exception() is None
    assert isinstance(late.exception(), services.Overtaken)
    assert Run.objects.get().choices == [*BODY_GIFTS[:made], 0]


def test_each_run_has_seeds_of_its_own(gauntlet):
    seeds = [fight.seed for name in ("Ann", "Bob") for fight in play(as_(name), [1, 1]).fights]
    assert len(set(seeds)) == 4


@pytest.mark.parametrize("made", [0, 2])
def test_a_player_whose_session_has_expired_chooses_nothing_and_is_asked_to_sign_in(gauntlet, made):
    run_by("Ann", BODY_GIFTS[:made])
    ann = as_("Ann")
    page = ann.get("/gauntlet/", follow=True)
    Session.objects.all().delete()
    refusal = send(ann, page, 0, headers={"Referer": f"http://testserver{path_of(page)}"})
    assert "You are signed out, so that did nothing." in words(refusal)
    assert refusal.redirect_chain[-1][0] == f"/accounts/login/?next={path_of(page)}"
    assert [run.fight_count for run in Run.objects.all()] == [made] * bool(made)
    assert not made or "If this is your run, sign in to go on with it." in words(ann.get(path_of(page)))


def test_a_visitors_run_does_not_depend_on_a_session(gauntlet, client):
    play(client, [1, 1])
    assert not Session.objects.exists()
    assert "Fight 3 of 10" in words(client.get("/gauntlet/", follow=True))


def test_nobody_else_can_choose_for_a_run(gauntlet, reader):
    run = play(reader, [1])
    for other in as_("Bob"), Client():
        other.post(run.get_absolute_url(), {"fight": 2, "choice": 1})
    assert Run.objects.get().fight_count == 1


def test_a_run_that_outlasts_its_day_is_ranked_as_it_stood_and_goes_on_as_practice(gauntlet, clock):
    ann, run = as_("Ann"), run_by("Ann", PAR_CHOICES[:5], wins=5)
    clock.wait(2)
    open_gauntlet(1)
    assert "Finish it as practice" in words(ann.get("/gauntlet/1/"))
    assert "the rest of your run is practice" in words(ann.get(run.get_absolute_url()))
    run = play(ann, PAR_CHOICES[5:], run.get_absolute_url())
    assert (run.fight_count, run.counted, run.wins, run.finished_at) == (10, 5, 5, None)
    ending = words(ann.get(run.get_absolute_url()))
    assert "The day ended after fight 5, so 5 wins count." in ending
    assert "⬜ 5 of 5." in ending
    assert "Par is" not in ending
    assert "Gauntlet 2" in words(ann.get("/gauntlet/"))
    assert not Award.objects.exists()
    assert audit() == []


def test_a_first_choice_that_is_sent_after_the_day_is_not_taken_from_the_next_days_offer(gauntlet, clock, reader):
    page = reader.get("/gauntlet/")
    clock.wait(2)
    open_gauntlet(1)
    assert "so nothing was chosen. Here is a new start. Fight 1 of 10 Gauntlet 2" in words(send(reader, page, 1))
    assert not Run.objects.exists()


def test_a_paused_arenas_open_gauntlet_can_still_be_run(gauntlet):
    Arena.objects.update_or_create({"paused": True}, pk=1)
    assert play(as_("Ann"), [1]).counted == 1


def test_with_no_day_open_the_front_door_leads_to_practice_which_a_reload_keeps(clock, reader):
    page = reader.get("/gauntlet/", follow=True)
    assert "Fight 1 of 10 Practice run" in words(page)
    assert words(reader.get(path_of(page))) == words(page)


def test_only_the_latest_practice_run_is_kept_and_it_earns_nothing(gauntlet, reader):
    first = play(reader, BODY_GIFTS, "/gauntlet/practice/")
    ending = words(reader.get(first.get_absolute_url()))
    assert "The Arena, a practice run:" in ending
    assert "Par is" not in ending
    second = play(reader, [1], "/gauntlet/practice/")
    assert list(Run.objects.all()) == [second]
    assert second.track != first.track
    assert (second.counted, second.wins, Award.objects.count()) == (0, 0, 0)
    assert "That run is no longer kept." in words(reader.get(first.get_absolute_url(), follow=True))
    assert audit() == []


def test_the_first_page_of_an_earlier_practice_run_cannot_bring_it_back(clock, reader):
    old_tab = reader.get("/gauntlet/practice/")
    play(reader, BODY_GIFTS, "/gauntlet/practice/")
    latest = play(reader, BODY_GIFTS, "/gauntlet/practice/")
    assert "That page was for another practice run, so nothing was chosen." in words(send(reader, old_tab, 1))
    assert list(Run.objects.all()) == [latest]


def test_the_ending_has_the_wins_the_luck_par_and_the_choice_that_mattered(gauntlet):
    run = run_by("Ann", wins=10)
    text = words(as_("Ann").get("/gauntlet/", follow=True))
    assert "You won 10 of 10" in text
    assert "worth 7.4 expected wins, and luck gave you 2.6 more. Par is 7.4, and your choices match it." in text
    assert "in fight 6, where Regeneration gave you a chance of >99%, and Full armor would have given 73%." in text
    assert f"The Arena, gauntlet 1: {'🟩' * 10} 10 of 10. http://testserver{run.get_absolute_url()}" in text
    assert "It earned you 2 points in the season." in text


def test_the_finished_gladiator_opens_in_the_builder_with_its_name_and_look(gauntlet):
    run, ann = run_by("Ann"), as_("Ann")
    page = ann.get(run.get_absolute_url())
    url = re.search(r'href="(/build/\?share=[^"]*)"', page.text)[1]
    build = links.shared_build(urlsplit(url).query.removeprefix("share="))
    assert build == dressed(run.runner_in(10).build)
    assert build.look.picks == dressed(run.runner_in(0).build).look.picks
    assert "Its Luck dice stay behind." in words(page)
    assert run.name in ann.get(url, follow=True).text


def test_the_ending_shows_what_a_players_club_took_and_no_strangers(gauntlet):
    club("Ann", "Bob")
    for name, choices in ("Ann", PAR_CHOICES), ("Bob", BODY_GIFTS[:1]), ("Cyd", BODY_GIFTS):
        run_by(name, choices)
    text = words(as_("Ann").get("/gauntlet/", follow=True))
    assert "Fight 1: Ghost 1 It is the computer's ghost. Speed Yours Par Toughness Bob Health" in text
    assert (text.count("Bob"), text.count("Cyd")) == (1, 0)


def test_a_blocked_word_is_in_no_made_up_name(gauntlet, client):
    BlockedWord.objects.create(word="ghost")
    assert "Ghost 1" not in words(page := client.get("/gauntlet/"))
    assert "Ghost 1" not in send(client, page, 1).text


@pytest.mark.parametrize(
    ("par", "sentence"),
    [(7.451, "Par is 7.5, so your choices fell 0.1 short."), (7.36, "beat it by a hair."), (6.149, "by 1.3.")],
)
def test_the_gap_to_par_is_that_of_the_figures_shown(gauntlet, par, sentence):
    run_by("Ann")
    Gauntlet.objects.update(par=par)
    assert sentence in words(as_("Ann").get("/gauntlet/", follow=True))


def test_the_ending_says_where_a_run_left_pars_path(gauntlet):
    run_by("Ann", [0, 1, *BODY_GIFTS[2:]])
    text = words(as_("Ann").get("/gauntlet/", follow=True))
    assert "You first left that path in fight 3, where par took Extra attack." in text
