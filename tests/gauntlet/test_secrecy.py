"""Changes what a reader may not know yet, and requires all that they are sent to stay the same."""

import re
from dataclasses import replace

import pytest
from django.core.cache import caches
from django.test import Client

from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.tracks import Track
from tests.contests.arenas import as_, club, player
from tests.gauntlet.runs import BODY_GIFTS, CASES, PAR_CHOICES, run_by, today
from tests.site import words

pytestmark = pytest.mark.usefixtures("gauntlet")


def all_that_is_sent(client, *paths):
    for cache in caches.all():
        cache.clear()
    shared = (
        "/",
        "/compete/",
        "/gauntlet/",
        "/gauntlet/1/",
        "/gauntlet/card.png",
        "/api/v1/gauntlet",
        "/accounts/data.json",
    )
    replies = {path: client.get(path, follow=True).content for path in (*shared, *paths)}
    return {path: re.sub(rb'csrfmiddlewaretoken" value="\w+"', b"", reply) for path, reply in replies.items()}


@pytest.mark.parametrize("made", [0, 4])
def test_no_reply_holds_a_later_offer_or_a_ghost_beyond_the_three_in_view(made):
    ann, run = as_("Ann"), run_by("Ann", PAR_CHOICES[:made])
    paths = [run.fight_url(number) for number in range(1, made + 2)] if made else []
    before, track, other = all_that_is_sent(ann, *paths), today().track, Track.from_data(CASES[1])
    strangers = tuple(replace(each, owner=player("Zed").pk) for each in other.ghosts[made + 3 :])
    offers, ghosts = track.offers[: made + 1] + other.offers[made + 1 :], track.ghosts[: made + 3] + strangers
    Gauntlet.objects.update(track_data=replace(track, offers=offers, ghosts=ghosts).to_data(), par_choices=[2] * 10)
    assert all_that_is_sent(ann, *paths) == before


def test_a_choice_is_shown_without_any_odds_being_worked_out(monkeypatch):
    run_by("Ann", [0])
    monkeypatch.setattr("combat.rules.odds._odds", None)
    text = words(as_("Ann").get("/gauntlet/", follow=True))
    assert "Fight 2 of 10" in text
    assert "%" not in text


@pytest.mark.parametrize("made", [3, 10])
@pytest.mark.parametrize("reader", ["Ann", None])
def test_nothing_tells_another_players_choices_or_seeds_before_ones_own_run_is_over(reader, made):
    office = club("Ann", "Bob").get_absolute_url()
    run_by("Ann", [0])
    client, run = as_(reader) if reader else Client(), run_by("Bob", PAR_CHOICES[:made])
    paths = office, run.get_absolute_url(), f"{run.get_absolute_url()}card.png", run.fight_url(1), "/players/Bob/"
    before = all_that_is_sent(client, *paths)
    changes = {"choice": 1, "seed": 7, "chances": [0.25] * 3}
    Run.objects.filter(pk=run.pk).update(fights_data=[each | changes for each in run.fights_data])
    if not run.is_over:
        Run.objects.filter(pk=run.pk).update(expected_wins=run.expected_wins + 0.3)
    assert all_that_is_sent(client, *paths) == before


def test_choices_are_shown_to_whoever_has_finished_and_to_everyone_once_the_day_ends(client, clock):
    run_by("Bob", BODY_GIFTS)
    run_by("Ann", PAR_CHOICES[:9])
    assert "Toughness" not in words(as_("Ann").get("/gauntlet/1/"))
    assert "Speed Par Ann Toughness Yours Health" in words(as_("Bob").get("/gauntlet/1/"))
    clock.wait(2)
    assert "Speed Par Ann Toughness Bob Health" in words(client.get("/gauntlet/1/"))


def test_a_runs_pages_are_kept_out_of_search_engines(client):
    assert client.get(run_by("Ann", [0]).get_absolute_url())["X-Robots-Tag"] == "noindex"
