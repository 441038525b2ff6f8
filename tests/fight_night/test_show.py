"""The next night's line-up, and watching a night."""

import json
import re

import pytest

from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running import runner
from tests import site
from tests.contests.arenas import as_
from tests.fight_night.arenas import NIGHT, skip_the_night
from tests.site import words

RESULTS = re.compile("New Villanova champion|The Bronson belt| beat |unread")


def onward(page):
    return re.search('rel="next" href="(.*?)"', page.text)[1]


def test_the_lineup_has_the_fighters_their_odds_what_is_at_stake_and_why_a_class_has_no_fight(client, eve):
    page = client.get("/fight-night/")
    for told in (
        "For the Bronson title Bea by dee Challenger 0% to win 11–4–0 A win earns its first title.",
        "Boris by bob Champion 100% to win 14–1–0 2 Luck A win earns the belt, for life.",
        "For a shot at the Villanova title Vic by bob",
        "The winner meets this gladiator for the title. Vera by ann 6–0–0 · A win earns its first title.",
        "Class 4: Olympus One gladiator is in line, and waits for an opponent.",
        "Class 5: Mars Nobody is in line. That takes 25 recent wins.",
    ):
        assert told in words(page)
    assert f'data-until="{NIGHT.isoformat()}"' in page.text
    assert client.get("/api/v1/titles/bronson").json()["next_bout"]["starts_at"] == "2026-01-31T19:00:00Z"


def test_a_fight_that_a_withdrawal_upsets_is_off_the_lineup(client, eve):
    place_order(eve["Boris"], Instruction.WITHDRAW)
    text = words(client.get("/fight-night/"))
    assert "For the Bronson title" not in text
    assert "Bronson A fighter is withdrawing." in text


def test_polling_sends_the_open_page_through_the_night_from_villanova_up(client, eve):
    def ring():
        return client.get("/fight-night/bell/?shown=1", headers=site.HTMX)

    assert ring().status_code == 204
    eve.play(3)  # the phone was asleep
    address, shown = json.loads(ring()["HX-Trigger"])["night-ready"]["url"], []
    while "results" not in address:
        page = client.get(address)
        shown.append(page.context["heading"])
        address = onward(page)
    assert shown == ["Villanova dispute", "Villanova title fight", "Bronson title fight"]
    results = words(client.get(address))
    assert "New Villanova champion! Vic by bob beat Vera by ann" in results
    assert "The Bronson belt, for life! Boris by bob beat Bea by dee" in results
    assert client.get("/fight-night/bell/?shown=2", headers=site.HTMX)["HX-Refresh"] == "true"


def test_the_results_say_when_a_belt_leaves_the_title_free(client, eve):
    eve.play()
    assert "leaves the title free" not in words(client.get("/fight-night/2/?results=1"))
    reign = eve["Boris"].reigns.get()
    eve["Boris"].reigns.update(ending="retired", ended_in=2, last_battle=reign.belt_won_in)
    results = words(client.get("/fight-night/2/?results=1&again"))
    assert "beat Bea by dee. The winner moves up a class, and leaves the title free." in results


def test_nothing_gives_a_result_away_before_it_is_asked_for(eve):
    eve.play()
    bob = as_("bob")
    latest = words(bob.get("/fight-night/"))
    assert "Watch the fights" in latest
    assert not RESULTS.search(latest)
    assert "Champion" not in latest
    assert "Champion" in words(bob.get("/fight-night/?anyway=1"))
    night = words(bob.get("/fight-night/2/"))
    assert "The winner fights Vera by ann for the title." in night
    assert not RESULTS.search(night)
    assert 'class="count ' not in bob.get("/fight-night/2/1/").text
    assert 'class="count ' in skip_the_night(bob).get("/fight-night/2/?results=1").text


def test_while_the_night_is_being_fought_the_lineup_says_only_that(client, eve, monkeypatch):
    monkeypatch.setattr(runner, "Closing", lambda *_: 1 / 0)
    with pytest.raises(runner.HourFailed):
        eve.play()
    text = words(client.get("/fight-night/"))
    assert "being fought for now" in text
    assert "Vic" not in text
    assert client.get("/fight-night/2/").status_code == 404


def test_watching_only_ones_own_takes_whole_classes_so_that_the_dispute_stays_a_secret(eve):
    eve.play()
    cy, dee = as_("cy"), as_("dee")
    assert onward(cy.get("/fight-night/2/1/?mine=1")) == "/fight-night/2/2/?mine=1"
    assert onward(cy.get("/fight-night/2/2/?mine=1")) == "/fight-night/2/?results=1"
    assert '/fight-night/2/3/?mine=1">Only mine' in dee.get("/fight-night/2/1/").text
    assert "Only mine" not in as_("eve").get("/fight-night/2/").text


def test_the_next_lineup_comes_forward_after_a_few_hours_and_past_nights_stay(client, eve):
    eve.play(7)
    page = client.get("/fight-night/")
    assert "Watch the fights" not in page.text
    assert 'href="/fight-night/2/"' in page.text


@pytest.mark.parametrize("version", [1, 2])
def test_under_earlier_versions_it_leads_to_the_championships_and_past_nights_open(client, eve, settings, version):
    eve.play()
    settings.ARENA_RULES = version
    eve.play()
    assert client.get("/fight-night/")["Location"] == "/titles/"
    assert [client.get(f"/fight-night/{path}").status_code for path in ("2/", "2/3/", "2/card.png")] == [200] * 3
    assert [client.get(f"/fight-night/{path}").status_code for path in ("3/", "2/4/", "3/card.png")] == [404] * 3
    assert [hour["fight_night"] for hour in client.get("/api/v1/hours").json()["items"]] == [False, True, False]


def test_a_night_with_no_title_fight_says_so_and_plays_nothing(client, db, settings, time_machine):
    settings.ARENA_RULES = 3
    time_machine.move_to(NIGHT)
    assert "Fight night It starts on 31 Jan 2026, 19:00 UTC" in words(client.get("/"))
    site.play()
    assert "No title was fought for that night." in words(client.get("/fight-night/1/"))
    assert "HX-Trigger" not in client.get("/fight-night/bell/?shown=0", headers=site.HTMX)
    assert "Fight night It starts on 1 Feb 2026, 19:00 UTC" in words(client.get("/"))
    assert [client.get(f"/fight-night/{path}card.png")["Content-Type"] for path in ("", "1/")] == ["image/png"] * 2
