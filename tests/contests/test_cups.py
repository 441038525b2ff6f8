import re
from dataclasses import replace

import pytest
from django.db import OperationalError

from arena_site.contests import scheduler
from arena_site.contests.models import Contest, Entry, Puzzle, State
from arena_site.contests.rules import limits, matches
from arena_site.contests.rules.formats import Format
from arena_site.contests.scheduler import WorkLeft
from arena_site.contests.services import hosting, sealed_entries
from arena_site.contests.services.sealed_entries import Refused
from arena_site.hourly.models import Arena
from arena_site.hourly.running.runner import run_due_hours
from arena_site.launcher.tasks import tick
from combat.models import Hour
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import TWISTS
from tests import site
from tests.contests.arenas import EFFORT, as_, audit, enter, form, having_watched, host, named, now_is, player, today
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("clock")

FIVE = {"Ann": QUICK} | {name: named(SLOW, f"Slow {name}") for name in ("Bob", "Cat", "Dan", "Eve")}
HOSTING = {"name": "Office Cup", "kind": "cup", "twist": "giants", "hours": 3}


def rounds_by_hour(contest):
    return list(contest.stored_ties.order_by("round").values_list("round", "hour").distinct())


def test_a_new_arena_has_a_puzzle_and_an_open_cup_and_each_day_the_next_twists(clock):
    first = today()
    assert first.day == 20786
    assert first.twist_key == "one-trick"
    assert first.cup.twist_key == "one-trick"
    assert first.cup.takes_entries()
    clock.play(2)
    assert today().pk == 2
    assert today().twist_key == "slow-motion"
    assert today().cup.twist_key == "bare-knuckles"
    assert now_is(first.cup).state == State.CALLED_OFF


@pytest.mark.parametrize(("kind", "rounds"), [(Format.CUP, 3), (Format.LEAGUE, 5)])
def test_one_round_is_fought_each_hour_from_the_closing(clock, kind, rounds):
    contest = host(kind, hours=2, **FIVE)
    clock.play()
    assert now_is(contest).state == State.OPEN
    assert contest.entries.revealed().count() == 0
    for done in range(1, rounds + 1):
        clock.play()
        clock.tick()
        assert now_is(contest).rounds_done == done
    assert rounds_by_hour(contest) == [(number, number + 2) for number in range(1, rounds + 1)]
    assert contest.state == State.FINISHED
    assert contest.winner.owner.username == "Ann"
    assert audit() == []


def test_a_shutdown_skips_no_round_and_doubles_none(clock):
    contest = host(**FIVE)
    clock.wait(30)
    clock.play(2)
    assert rounds_by_hour(contest) == [(1, 2), (2, 3)]


def test_in_a_pause_entries_close_but_nothing_is_drawn_and_no_day_opens(clock):
    contest = host(**FIVE)
    Arena.objects.update(paused=True)
    clock.play(3)
    assert now_is(contest).state == State.OPEN
    assert Puzzle.objects.count() == 1
    assert "It starts after the pause" in site.words(as_("Bob").get(contest.get_absolute_url()))
    for path in "/cups/", "/puzzle/":
        assert "opens once the arena is running again" in site.words(as_("Bob").get(path))
    Arena.objects.update(paused=False)
    clock.tick()
    assert now_is(contest).rounds_done == 1
    assert Puzzle.objects.count() == 2


def test_a_new_length_of_hour_applies_from_the_next_day(clock, settings):
    settings.ARENA_HOUR_SECONDS = 60
    clock.play()
    assert Puzzle.objects.count() == 1
    clock.play()
    assert (today().ends_at - today().starts_at).total_seconds() == 24 * 60
    assert audit() == []


def test_the_house_fills_the_daily_cup_with_builds_of_its_own(clock, settings):
    settings.ARENA_HOUSE, settings.ARENA_BATTLES_PER_HOUR = True, 5
    cup = enter(today().cup, Ann=QUICK)
    clock.next_day()
    house = [entry.build for entry in cup.entries.filter(owner=None)]
    assert len(set(house)) == 7
    assert not {replace(each, name="") for each in house} & {
        replace(each.build, name="") for each in starters_for(cup.twist)
    }
    assert audit() == []


def test_with_one_entry_a_hosted_cup_is_called_off_and_it_stays_sealed(clock):
    contest = host(Ann=QUICK)
    clock.play()
    assert now_is(contest).state == State.CALLED_OFF
    assert contest.entries.revealed().count() == 0
    assert "was not fought, and will never be revealed" in site.words(as_("Ann").get(contest.get_absolute_url()))


def test_a_failing_contest_holds_up_no_other_and_no_hour(clock, monkeypatch, caplog):
    broken, sound, fought = host(Ann=named(QUICK, "Gremlin"), Bob=SLOW), host(name="Sound", **FIVE), matches.fought

    def failing(match, *rest):
        assert "Gremlin" not in [build.name for build in rest[:2]]
        return fought(match, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(matches, "fought", failing)
        for _ in range(2):
            with pytest.raises(WorkLeft, match=f"Contest {broken.pk}"):
                clock.play()
    assert f"Contest {broken.pk} failed" in caplog.text
    assert now_is(broken).rounds_done == 0
    assert now_is(sound).rounds_done == 2
    assert Hour.objects.filter(finished=True).count() == 3
    clock.tick()
    assert rounds_by_hour(broken) == [(1, 2)]
    assert audit() == []


def test_an_hour_that_falls_due_goes_before_the_rest_of_a_round(clock, monkeypatch):
    host(Format.LEAGUE, **FIVE)
    hours_seen, fought = [], matches.fought

    def slowly(*arguments):
        if not hours_seen:
            clock.wait(0.5)
        hours_seen.append(Hour.objects.filter(finished=True).count())
        return fought(*arguments)

    monkeypatch.setattr(matches, "fought", slowly)
    clock.wait(1)
    tick()
    assert hours_seen[:2] == [2, 3]


def test_contests_wait_for_a_database_that_is_away(monkeypatch, caplog):
    def away():
        raise OperationalError("gone")

    monkeypatch.setattr(Arena, "is_paused", away)
    tick()
    assert "so the contests must wait: gone" in caplog.text


def test_a_worker_that_is_overtaken_in_a_round_stores_nothing_twice(clock):
    contest = host(Format.LEAGUE, **FIVE)
    clock.wait(1)
    run_due_hours()
    for _ in scheduler.due_work(effort=EFFORT):
        if now_is(contest).is_drawn:
            scheduler.follow_hours(effort=EFFORT)
    assert contest.stored_ties.count() == 2
    assert audit() == []


def test_an_entry_is_sealed_replaced_and_taken_back():
    ann, address = as_("Ann"), today().cup.get_absolute_url()
    ann.post(f"{address}enter/", form(SLOW))
    said = site.words(ann.post(f"{address}enter/", form(QUICK), follow=True))
    assert "Your sealed entry Quick" in said
    assert "It is hidden until entries close on 30 Nov 2026, 00:00 UTC, and you can change it" in said
    assert 'value="Quick"' in ann.get(f"{address}enter/").text
    assert Entry.objects.get().build == QUICK
    ann.post(f"{address}take-back/")
    assert not Entry.objects.exists()


def test_an_entry_that_comes_after_the_closing_is_told_so_before_any_draw(clock):
    contest = host(Ann=QUICK)
    clock.wait(0.5)
    for name in "Ann", "Bob":
        page = as_(name).post(f"{contest.get_absolute_url()}enter/", form(named(SLOW, "Too Late")))
        assert "Your entry is not sealed. Entries have closed." in site.words(page)
        assert 'value="Too Late"' in page.text
    assert "Entries have closed" in site.words(as_("Ann").post(f"{contest.get_absolute_url()}take-back/", follow=True))
    assert contest.entries.get().build == QUICK


def test_a_full_league_says_so_and_still_lets_its_entrants_change(client):
    league = host(Format.LEAGUE, **{f"player{number}": SLOW for number in range(32)})
    assert "It is full" in client.get(league.get_absolute_url()).text
    page = as_("Late").post(f"{league.get_absolute_url()}enter/", form(SLOW))
    assert "This contest is full, with 32 entries." in site.words(page)
    assert sealed_entries.seal(player("player0"), league, QUICK).name == "Quick"
    assert host().most_entries == 64
    assert today().cup.most_entries == 1024


def test_the_builder_shows_what_breaks_the_twist_and_can_mend_it():
    ann = as_("Ann")
    address = f"{ann.post('/cups/host/', HOSTING).url}enter/"
    assert f"Giants. {TWISTS['giants'].rule}" in site.words(ann.get(address))
    for page in ann.post(f"{address}total/", form(SLOW), headers=site.HTMX), ann.post(address, form(SLOW)):
        assert "Giants needs Health 300 or more, and this is 1." in site.words(page)
    assert (
        "The odds come back once the errors are fixed."
        in ann.post(f"{address}odds/", form(SLOW), headers=site.HTMX).text
    )
    assert not Entry.objects.exists()
    assert not ann.post(address, form(SLOW, "fit")).context["sheet"].errors


def test_the_builder_starts_from_ones_own_builds_and_nobody_elses():
    own, other = site.draft(player("Ann"), name="My Draft"), site.draft(player("Bob"), name="His Draft")
    ann, address = as_("Ann"), f"{today().cup.get_absolute_url()}enter/"
    assert re.findall(r">(\w+ Draft)</option>", ann.get(address).text) == ["My Draft"]
    assert ann.post(address, form(SLOW, "own", own=own.pk)).context["sheet"].review.build == own.build
    assert "His Draft" not in ann.post(address, form(SLOW, "own", own=other.pk)).text


def test_the_odds_are_against_practice_builds_and_past_daily_cups_of_that_twist(clock, client):
    enter(today().cup, Ann=named(QUICK, "Daily Winner"), Bob=SLOW)
    clock.next_day()

    def faced(twist):
        page = client.post(f"/duels/new/{twist}/odds/", form(SLOW), headers=site.HTMX)
        assert "for one fight against practice builds" in site.words(page)
        return [each.build.name for each in page.context["odds"]["faced"]]

    assert "Daily Winner" in faced("one-trick")
    assert "Daily Winner" not in faced("open")


def test_a_hosting_form_sent_twice_opens_one_cup():
    ann, sent = as_("Ann"), HOSTING | {"token": "0" * 32}
    assert len({ann.post("/cups/host/", sent).url for _ in range(2)}) == 1
    assert Contest.objects.hosted().get().closes_at.isoformat() == "2026-11-30T01:00:00+00:00"


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        *(({"hours": hours}, "from 1 to 168 hours ahead") for hours in (0, 169, "soon")),
        ({"name": "x" * 41}, "40"),
        ({"kind": "duel"}, "Select a valid choice"),
        ({"twist": "none"}, "Select a valid choice"),
    ],
)
def test_a_bad_hosting_form_says_why(changes, told):
    assert told in site.words(as_("Ann").post("/cups/host/", HOSTING | changes))
    assert not Contest.objects.hosted().exists()


def test_five_may_be_hosted_at_a_time():
    first, *_ = (host() for _ in range(limits.MOST_HOSTED))
    assert "You are hosting 5 contests" in site.words(as_("Ann").post("/cups/host/", HOSTING))
    sealed_entries.call_off(player("Ann"), first)
    assert host().takes_entries()


def test_only_the_host_brings_the_closing_forward_or_calls_it_off(clock):
    contest = host(hours=100, **FIVE)
    for action in hosting.close_at_next_hour, sealed_entries.call_off:
        for each in contest, today().cup:
            with pytest.raises(Refused, match="Only"):
                action(player("Bob"), each)
    as_("Ann").post(f"{contest.get_absolute_url()}close/")
    clock.play()
    assert "Entries have closed" in site.words(as_("Ann").post(f"{contest.get_absolute_url()}call-off/", follow=True))
    assert now_is(contest).state == State.RUNNING


@pytest.mark.parametrize("kind", [Format.CUP, Format.LEAGUE])
def test_the_page_fills_in_and_leads_to_every_game(clock, client, kind):
    contest = host(kind, **FIVE)
    address = contest.get_absolute_url()
    pulse = f"{address}pulse/?shown={contest.progress}"
    assert client.get(pulse).status_code == 204
    clock.play()
    assert client.get(pulse)["HX-Refresh"] == "true"
    assert "Round 2 of" in site.words(client.get(address))
    clock.play(4)
    page = having_watched("Ann").get(address)
    assert "You have won!" in page.text
    assert "The best builds Winner Quick by Ann" in site.words(page)
    linked = set(re.findall(r'href="(/cups/\w+/ties/\d+/\d+/)"', page.text))
    assert len(linked) == len(contest.matches())
    for match in linked:
        assert f'href="{match}2/"' in client.get(match).text
    assert client.get(f"{match}2/").status_code == 200


def test_a_large_bracket_comes_in_pages_and_follows_a_path(clock, client):
    cup = enter(today().cup, Ann=QUICK, **{f"player{number}": SLOW for number in range(99)})
    clock.next_day()
    clock.play(6)
    address = cup.get_absolute_url()
    mine = having_watched("Ann").get(address).context["bracket"]
    assert [name for _, name in mine.stages] == ["Round 1", "Round 2", "Round 3", "Last 16"]
    assert len(mine.path) == 7 - mine.has_a_bye
    assert mine.path[-1].round_name == "Final"
    pages = [client.get(address, {"round": number, "page": page}) for number in range(1, 5) for page in (1, 2)]
    shown = [match.url for page in pages for _, matches in page.context["bracket"].rounds for match in matches]
    assert len(shown) == len(set(shown)) == 99
    assert "The matches of" in client.get(address, {"follow": 0}).text
    assert client.get(address, {"follow": 5000, "round": 99, "page": 99}).status_code == 200


def test_the_list_has_todays_cup_ones_own_and_past_winners(clock, client):
    enter(today().cup, Ann=QUICK, Bob=SLOW)
    clock.next_day()
    enter(today().cup, Cat=SLOW)
    host(hours=5, Bob=SLOW)
    said = site.words(having_watched("Bob").get("/cups/"))
    for words in "Today: Bare Knuckles Cup", "(1): Cat", "Office Cup Entered", "You: Runner-up", "Won by Quick by Ann":
        assert words in said
