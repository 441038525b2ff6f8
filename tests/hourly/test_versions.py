"""Which version an hour is played under, and what version 2 has the house and the records do."""

import json
import logging
from hashlib import sha256
from random import Random
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from arena_site.accounts.models import BlockedWord
from arena_site.hourly.audit import differences
from arena_site.hourly.models import Standing
from arena_site.hourly.rules import hunters
from arena_site.hourly.rules.house import house_builds
from arena_site.hourly.running import runner
from arena_site.launcher.tasks import tick
from combat.models import Hour, Record
from combat.rules.career import Career, When, after_battle
from combat.rules.events import Outcome
from combat.rules.search import lead
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from tests.hourly import arenas
from tests.hourly.arenas import run
from titles.models import Reign, Title

pytestmark = pytest.mark.usefixtures("no_house")


def versions():
    return list(Hour.objects.order_by("number").values_list("rules_version", flat=True))


def leave_unfinished(monkeypatch, hour):
    with monkeypatch.context() as patch:
        patch.setattr(runner, "Closing", lambda *_: 1 / 0)
        with pytest.raises(runner.HourFailed):
            run(hour)


def test_a_new_arena_plays_the_latest_and_an_old_one_keeps_its_own_until_told(settings):
    for hour, setting in enumerate([None, 1, None, None, 2, None, 3]):
        settings.ARENA_RULES = setting
        run(hour)
    assert versions() == [4, 1, 1, 1, 2, 2, 3]


def test_a_change_leaves_champions_boxes_and_named_challengers_as_they_stand(settings):
    def titles():
        reigns = Reign.objects.current().values_list("weight_class", "gladiator", "title_wins")
        return set(reigns), set(Title.objects.exclude(named_challenger=None).values_list("pk", "named_challenger"))

    settings.ARENA_RULES = 1
    arenas.play_roster(20, 0)
    hour = next(hour for hour in range(40) if run(hour) and all(titles()) and hour % 5 in (2, 3))
    settings.ARENA_RULES, (reigns, named) = 2, titles()
    run(hour + 1)
    assert titles()[0] == reigns
    assert titles()[1] >= named
    assert arenas.checked()["title fight waited"]


def test_an_hour_resumes_under_its_own_terms_and_forecasts_under_the_next(settings, monkeypatch):
    settings.ARENA_RULES, settings.ARENA_BATTLES_PER_HOUR = 1, 6
    arenas.play_roster(12, 1)
    leave_unfinished(monkeypatch, 1)
    settings.ARENA_RULES, settings.ARENA_BATTLES_PER_HOUR = 2, 9
    (hour,) = run(1)
    assert hour.rules_version == 1
    assert hour.battle_count == 6
    assert hour.next_rules_version == 2
    assert hour.next_battles_per_hour == 9
    assert Standing.objects.filter(next="challenges").count() == 9
    settings.ARENA_RULES, settings.ARENA_BATTLES_PER_HOUR = 1, 100
    assert list(differences()) == []


@pytest.mark.parametrize("is_finished", [False, True])
def test_a_worker_stops_at_a_version_that_it_does_not_know(caplog, client, is_finished):
    arenas.play_roster(4, 1)
    Hour.objects.update(rules_version=99, finished=is_finished)
    before = list(Hour.objects.values())
    with pytest.raises(CommandError, match="needs version 99 of the rules"):
        call_command("run_hour")
    with caplog.at_level(logging.ERROR):
        tick()
    assert "needs version 99 of the rules" in caplog.text
    assert list(Hour.objects.values()) == before
    assert client.get("/titles/").status_code == (503 if is_finished else 200)


@pytest.mark.parametrize(("version", "digest"), [(1, "913c801dfbd86aa6"), (2, "42e8d5874d964258")])
def test_a_released_version_simulates_the_hours_that_its_release_did(settings, version, digest):
    """The digests are from commits a6dd80b and 6110572."""
    settings.ARENA_RULES, settings.ARENA_HOUSE = version, True
    call_command("simulate", "14", "--seed=7", "--entries-per-day=24", "--contest-hours=1", verbosity=0)
    records = arenas.exported()
    battles = [battle for record in records for battle in record.get("battles", ())]
    told = [[battle[key] for key in ("kind", "seed", "outcome", "luck")] for battle in battles]
    told += [record["build"] for record in records if "build" in record]
    assert sha256(json.dumps(told).encode()).hexdigest()[:16] == digest


@given(st.lists(st.sampled_from([Outcome.FIRST, Outcome.SECOND, Outcome.TIMEOUT]), min_size=60, max_size=140))
def test_form_is_the_wins_in_the_last_fifty_fights(outcomes):
    career = Career()
    for outcome in outcomes:
        career, _ = after_battle(career, Career(), outcome, When(0))
    fights = [outcome is Outcome.FIRST for outcome in outcomes if outcome is not Outcome.TIMEOUT]
    assert career.form == sum(fights[-50:])
    assert career.wins_to_reach_form(25) == next(n for n in range(51) if sum([*fights, *[True] * n][-50:]) >= 25)


@pytest.mark.usefixtures("version_2")
def test_a_hunter_comes_every_twelfth_hour_for_the_best_four_even_after_a_full_hour(settings):
    settings.ARENA_BATTLES_PER_HOUR = 5
    entered = arenas.play_roster(8, 2)
    best = list(Standing.objects.on_board("overall").values_list("gladiator", flat=True)[:4])
    arenas.order(next(each for each in entered if each.pk == best[0]), "withdraw", 12)
    settings.ARENA_HOUSE = True
    for hour in 12, 13, 25:  # the twenty-fourth is missed
        run(hour)
    hunter = Record.objects.get(gladiator__owner=None)
    assert hunter.entered_in.elapsed == 12
    assert hunter.prey == best
    assert arenas.checked()["hunter"] == 1


@pytest.mark.parametrize(("house", "players", "rules"), [(False, 2, 2), (True, 0, 2), (True, 2, 1)])
def test_there_is_no_hunter_without_the_house_prey_or_version_2(settings, house, players, rules):
    settings.ARENA_HOUSE, settings.ARENA_RULES = house, rules
    arenas.play_roster(players, 1)
    run(12)
    assert not Record.objects.exclude(prey=None).exists()


@pytest.mark.usefixtures("version_2")
def test_a_hunters_search_holds_no_transaction_and_its_names_obey_blocked_words(settings, monkeypatch):
    arenas.play_roster(2, 1)
    BlockedWord.objects.create(word="slow")
    depths = [len(connection.atomic_blocks)]
    monkeypatch.setattr(hunters, "hunter_build", lambda *_: depths.append(len(connection.atomic_blocks)) or arenas.SLOW)
    settings.ARENA_HOUSE = True
    run(12)
    assert depths == [depths[0]] * 2
    assert Record.objects.exclude(prey=None).get().gladiator.name != "Slow"


@pytest.mark.parametrize("seed", range(2))
def test_a_hunter_is_legal_and_does_better_against_its_prey_than_rookies_do(seed):
    rng = Random(seed)
    prey = [generate_build(rng) for _ in range(4)]
    hunter = hunters.hunter_build(prey, seed)
    assert validate(hunter.to_data(), to_save=True, twist=OPEN) == hunter
    assert (
        lead(hunter, prey, bout=False) > fmean(lead(rookie, prey, bout=False) for rookie in house_builds(seed, 24)) + 1
    )
