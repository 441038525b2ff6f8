"""The demo: a separate arena with made-up history and a short hour."""

import os
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from arena_site.accounts.models import Player
from arena_site.contests.models import Contest, State
from arena_site.contests.rules.formats import Format
from arena_site.fight_night.simulation import act_after
from arena_site.gauntlet.simulation import run_after
from combat.hour_terms import terms_after
from combat.models import Hour
from combat.rules.nights import HOURS_A_DAY

HOUR_SECONDS = 60
_HOURS_TO_THE_FIRST_NIGHT = 4
_DAYS_OF_CONTESTS = 3


@dataclass(frozen=True, slots=True)
class DemoLength:
    days: int
    entries_a_day: int


def history_wanted() -> DemoLength:
    """Says how much to simulate: enough for careers to reach Mars. A demo that has begun keeps to its rules."""
    first = Hour.objects.first()
    rules = first.rules if first else terms_after(None).rules
    return DemoLength(days=14, entries_a_day=3) if rules.rest else DemoLength(days=3, entries_a_day=12)


def is_ready() -> bool:
    return Hour.objects.filter(finished=True).count() >= history_wanted().days * HOURS_A_DAY


def start_afresh() -> None:
    """Deletes the part of a history that a killed set-up left, which `simulate` would refuse."""
    connection.close()
    for path in Path(settings.ARENA_DATA_DIR).glob("arena.sqlite3*"):
        path.unlink()
    call_command("migrate", verbosity=0)
    history = history_wanted()
    hours, contest_hours = history.days * HOURS_A_DAY, _DAYS_OF_CONTESTS * HOURS_A_DAY
    call_command("simulate", str(hours), entries_per_day=history.entries_a_day, contest_hours=contest_hours)


def settings_for_it() -> dict[str, str]:
    """Returns the demo's environment.

    It never touches the real database or broker, and has a fight night within minutes.
    """
    night = (int(time.time()) // HOUR_SECONDS + _HOURS_TO_THE_FIRST_NIGHT) % HOURS_A_DAY
    return {
        "ARENA_IS_DEMO": "1",
        "ARENA_BACKUPS": "0",
        "ARENA_ENV_FILE": os.devnull,  # No settings file is read, since it could name the real database.
        "ARENA_DATA_DIR": str(settings.ARENA_DATA_DIR / "demo"),
        "ARENA_HOUR_SECONDS": str(HOUR_SECONDS),
        "ARENA_FIGHT_NIGHT": str(night),
    }


def private_examples() -> dict[str, str]:
    """Finds the first private contest of each kind that the made-up players fought."""
    private = Contest.objects.filter(daily=False, state=State.FINISHED).order_by("pk")
    return {kind: contest.get_absolute_url() for kind in Format if (contest := private.filter(kind=kind).first())}


def have_made_up_players_act(hours: list[Hour]) -> None:
    """In a running demo they go on playing fight nights and gauntlets. They are those who have never signed in."""
    for hour in hours if settings.ARENA_IS_DEMO else ():
        players = list(Player.objects.filter(last_login=None, is_active=True, is_staff=False).order_by("pk"))
        act_after(hour, players)
        run_after(hour, players, Random())
