"""What a probe does to an arena besides visiting it: hours and commands."""

import os
import resource
import sys
import time
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test import override_settings

from arena_site.common import clock
from arena_site.hourly.running.runner import run_due_hours
from combat.models import Appearance, Battle, Hour, Record
from combat.rules.versions import LATEST


def _measured(work):
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return {"seconds": time.perf_counter() - wall, "cpu": time.process_time() - processor, "peak": _peak_bytes()}


def _peak_bytes():
    # On Linux, getrusage would count the memory of the process that started this one.
    if (status := Path("/proc/self/status")).exists():
        return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def hours(count=1):
    """Plays the hours after the last one."""

    def play():
        for _ in range(count):
            last = Hour.objects.last()
            (hour,) = run_due_hours(last.starts_at + clock.hour_length(), secret=f"after {last.number}")
            assert not hour.cut_short

    return _measured(play) | {"last": Hour.objects.values("number", "battle_count").last()}


def under_version_2(name, *arguments):
    with override_settings(ARENA_RULES=2):
        return globals()[name](*arguments)


def fight_night():
    """Plays the next hour as one, so that there is a night to visit."""
    start = Hour.objects.last().starts_at + clock.hour_length()
    with override_settings(ARENA_RULES=LATEST.number, ARENA_FIGHT_NIGHT=start.hour):
        return hours()


def command(*arguments):
    with Path(os.devnull).open("w") as nowhere:
        return _measured(lambda: call_command(*arguments, stdout=nowhere, verbosity=0))


def counts():
    pairs = Appearance.objects.filter(gladiator__lt=F("opponent")).values("gladiator", "opponent").distinct()
    return {"battles": Battle.objects.count(), "gladiators": Record.objects.count(), "pairs": pairs.count()}


def stored_bytes():
    """The whole database, with its indexes and its free space."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return cursor.fetchone()[0]
