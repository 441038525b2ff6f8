"""Run inside an empty arena: restores an older backup between a tick's reading and its writing, at each place."""

from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import time_machine
from django.db import connection
from django.db.transaction import Atomic

from arena_site.contests.audit import contest_differences
from arena_site.contests.following import due_work
from arena_site.contests.models import CountedHours, Puzzle
from arena_site.contests.simulation import with_contests
from arena_site.hourly.audit import differences
from arena_site.hourly.crowd import Crowd
from arena_site.hourly.simulation import simulate
from arena_site.launcher.backups.copying import back_up, restore
from arena_site.launcher.tick import tick
from arena_site.laurels.models import Counted
from arena_site.news.models import ToldHours
from combat.models import Hour
from combat.terms import terms_after

MID_CUP = datetime(2026, 3, 3, 0, 30, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def sweep(most_places):
    """Prints how many places it tried."""
    old, new = Path("old"), Path("new")
    with time_machine.travel(MID_CUP) as clock, patch(f"{tick.__module__}.due_work", partial(due_work, effort=5)):
        crowd = Crowd(Random(1), terms_after(None).rules)
        list(with_contests(simulate(3, crowd, 48), 1, crowd))
        assert tick(id) == []
        back_up(old)
        clock.move_to(MID_CUP + DAY)
        assert tick(id) == []
        back_up(new)
        # The first loses only what the tick itself has done. The second loses an hour and a day before that.
        for start, now in (old, MID_CUP + HOUR), (new, MID_CUP + 2 * DAY):
            clock.move_to(now)
            for place in range(1, most_places + 1):
                restore(start)
                if not tick_restoring(old, place):
                    break
                check(f"from {start}, before transaction {place}")
            print(place)


def tick_restoring(backup, place):
    """Returns whether the tick had so many transactions."""
    enter, begun = Atomic.__enter__, count(1)

    def restore_and_enter(atomic):
        if not connection.in_atomic_block and next(begun) == place:
            restore(backup)
        return enter(atomic)

    with patch.object(Atomic, "__enter__", restore_and_enter):
        failures = tick(id)
    assert [each for each in failures if each.is_a_bug] == []
    return next(begun) > place


def check(case):
    counted, hours, puzzles = Counted.objects.get(), Hour.objects.filter(finished=True).count(), Puzzle.objects.count()
    assert max(counted.hour, ToldHours.objects.get().through, CountedHours.objects.get().through) <= hours, case
    assert counted.puzzle <= puzzles == Puzzle.objects.latest("number").number, case
    assert tick(id) == [], case
    assert [*differences(), *contest_differences()] == [], case
