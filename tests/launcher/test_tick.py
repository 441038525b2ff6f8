"""The worker's task and `run_hour` are one tick."""

from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from arena_site.accounts.models import Arrival
from arena_site.hourly.models import Arena
from arena_site.launcher import tasks, tick
from tests.contests.arenas import Clock

STEPS = ["run_due_hours", "hours_told", "due_work", "delete_old_signup_records"]

pytestmark = pytest.mark.django_db


def run_hour():
    call_command("run_hour", stdout=StringIO())


@pytest.mark.parametrize("failing", [None, *STEPS])
def test_both_do_the_same_in_the_same_order_and_an_error_in_one_step_spares_the_next(monkeypatch, caplog, failing):
    def spy_on(name):
        def step():
            done.append(name)
            if name == failing:
                raise ValueError("a slip")
            return []

        monkeypatch.setattr(tick, name, step)

    done, refusal = [], ""
    for name in STEPS:
        spy_on(name)
    tasks.tick()
    try:
        run_hour()
    except CommandError as error:
        refusal = str(error)
    assert done == STEPS * 2
    assert ("a slip" in caplog.text, "a slip" in refusal) == (bool(failing),) * 2


@pytest.mark.parametrize("once", [tasks.tick, run_hour])
@pytest.mark.parametrize(("days", "is_cleared"), [(31, True), (3650, False)])
def test_a_paused_arena_does_its_housekeeping_unless_its_clock_has_leapt(
    time_machine, settings, once, days, is_cleared
):
    settings.ARENA_HOUSE = False
    Clock(time_machine).tick()
    Session.objects.create(session_key="old", expire_date=timezone.now() + timedelta(days=14))
    Arrival.objects.create(address_hash="old")
    Arena.objects.update(paused=True)
    time_machine.shift(timedelta(days=days))
    once()
    assert (Session.objects.exists(), Arrival.objects.exists()) == (not is_cleared,) * 2
