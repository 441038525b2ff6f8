"""A wrong clock, and a disk that is nearly full."""

from datetime import timedelta
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from arena_site.contests.models import Award, Puzzle
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.models import Arena, MonthWinner, Order
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.launcher import tasks
from arena_site.launcher.tick import tick
from arena_site.news.models import Item
from combat.models import Battle, Hour
from gladiators.rules.twist_fitting import fitted
from tests.contests.arenas import Clock, enter, host, player, today, with_an_easy_boss
from tests.contests.test_seasons import enter_a_ladder
from tests.hourly.arenas import QUICK, SLOW

TEN_YEARS = timedelta(days=3652)


@pytest.fixture
def clock(db, settings, time_machine):
    settings.ARENA_HOUSE = False
    return Clock(time_machine)


@pytest.fixture
def gladiator(clock):
    gladiator = enter_a_ladder()
    clock.play(3)
    return gladiator


def run(*arguments):
    call_command(*arguments, stdout=(said := StringIO()))
    return said.getvalue()


def health(client):
    answer = client.get("/healthz")
    return answer.status_code, answer.json()["status"]


def test_an_hour_that_was_cut_short_is_unhealthy_until_a_whole_one_follows(clock, client):
    clock.tick()
    Hour.objects.update(cut_short=True)
    assert health(client) == (503, "last hour was cut short")
    clock.play()
    assert health(client) == (200, "ok")


def test_a_leap_is_refused_loudly_and_its_orders_do_not_stick(gladiator, clock, time_machine, client, caplog):
    before = Hour.objects.count(), Puzzle.objects.count()
    time_machine.shift(TEN_YEARS)
    place_order(gladiator, Instruction.DECLINE_SHOTS)
    cup = host(hours=2)
    tasks.tick()
    with pytest.raises(CommandError, match="run `resume`"):
        run("run_hour")
    assert (Hour.objects.count(), Puzzle.objects.count(), health(client)) == (*before, (503, "overdue"))
    assert "If the clock is wrong, set it" in caplog.text

    time_machine.shift(-TEN_YEARS)
    place_order(gladiator, Instruction.WITHDRAW)
    clock.play()
    cup.refresh_from_db()
    assert not Order.objects.pending().exists()
    assert cup.closes_at < timezone.now() + timedelta(days=8)
    assert "clean" in run("audit")


@pytest.mark.parametrize(("days", "needs_a_word"), [(179, False), (400, True)])
def test_an_arena_starts_again_after_a_long_shutdown(gladiator, time_machine, client, days, needs_a_word):
    time_machine.shift(timedelta(days=days))
    assert bool(tick(print)) is needs_a_word
    run("resume")
    tasks.tick()
    assert Hour.objects.count() == 4
    assert health(client) == ((200, "ok"))


@pytest.mark.parametrize(("leap", "hours"), [(TEN_YEARS, 1), (TEN_YEARS, 30), (timedelta(days=3), 7)])
def test_hours_that_a_fast_clock_ran_are_brought_back(gladiator, clock, time_machine, client, leap, hours):
    enter(today().cup, Ann=QUICK, Bob=SLOW, Cat=SLOW)
    host(hours=5, Ann=QUICK, Bob=SLOW)
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    time_machine.shift(leap)
    run("resume")
    clock.play()
    enter(today().cup, **{name: fitted(QUICK, today().cup.twist) for name in ("Ann", "Bob")})
    answer_puzzle(player("Bob"), with_an_easy_boss(), fitted(QUICK, today().twist))
    waiting = host(name="Far Off", hours=100, Ann=QUICK)
    clock.play(hours - 1)
    time_machine.shift(-leap)
    assert health(client) == (503, "last hour is in the future")
    battles = Battle.objects.count()

    with pytest.raises(CommandError, match="Nothing has changed"):
        run("mend_dates")
    assert f"brings back {hours} hour" in run("mend_dates", "--yes")
    assert f"{battles} battles" in run("audit")
    assert "Nothing is dated in the future" in run("mend_dates", "--yes")
    now = timezone.now()
    waiting.refresh_from_db()
    assert waiting.closes_at < now + timedelta(days=8)
    assert [*Item.objects.filter(at__gt=now), *Award.objects.filter(earned_at__gt=now)] == []
    assert MonthWinner.objects.latest("month").first_day <= now.date()

    clock.play(26)
    assert health(client) == ((200, "ok"))
    assert today().is_open()
    assert "clean" in run("audit")


def test_a_storage_error_makes_the_hour_wait_and_fails_health(gladiator, clock, monkeypatch, client):
    clock.wait(1)
    with monkeypatch.context() as full:
        full.setattr("arena_site.hourly.running.runner.save_battles", Mock(side_effect=OperationalError("disk I/O")))
        assert [failure.step for _ in range(5) for failure in tick(print)] == ["the hour"] * 5
    clock.wait(0.2)
    hour = Hour.objects.last()
    assert not hour.finished
    assert hour.failures == 0
    assert health(client) == ((503, "overdue"))
    tasks.tick()
    hour.refresh_from_db()
    assert not hour.cut_short
    assert hour.battle_count > 0
    assert health(client) == ((200, "ok"))


def test_mending_leaves_an_operators_own_pause(gladiator, clock, time_machine):
    time_machine.shift(timedelta(hours=-2))
    Arena.objects.update(paused=True)
    assert "still paused" in run("mend_dates", "--yes")
    assert Arena.is_paused()
