"""Celery beat's app and schedules. None of them waits for a clock that has been set back."""

import os
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import Celery, beat
from celery.schedules import BaseSchedule, schedstate, schedule
from django.utils import timezone

from arena_site.common import clock

SECONDS_BETWEEN_SENDS = 5


class TickSchedule(BaseSchedule):
    """Is due on the hour, and at least once a real minute."""

    def remaining_estimate(self, last_run_at: datetime) -> timedelta:
        now = timezone.now()
        if last_run_at > now:  # the clock was set back
            return timedelta(0)
        return min(clock.next_hour_start(last_run_at), last_run_at + clock.LONGEST_TICK_GAP) - now

    def is_due(self, last_run_at: datetime) -> schedstate:
        wait = self.remaining_estimate(last_run_at).total_seconds()
        if wait > 0:
            return schedstate(False, wait)
        return schedstate(True, max(self.remaining_estimate(timezone.now()).total_seconds(), 0))


class Every(schedule):
    def remaining_estimate(self, last_run_at: datetime) -> timedelta:
        return timedelta(0) if last_run_at > timezone.now() else super().remaining_estimate(last_run_at)


class Scheduler(beat.Scheduler):
    def tick(self, *args: Any, **kwargs: Any) -> float:
        # Celery notes when to look again by the wall clock, so one set back would silence it until it caught up.
        self.populate_heap()
        return super().tick(*args, **kwargs)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")

# Beat only sends two task names. Celery's fix-up for Django would load the whole game, at twice the memory.
app = Celery("arena", fixups=[])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    "tick": {
        "task": "arena.tick",
        "schedule": TickSchedule(),
        "options": {"expires": clock.LONGEST_TICK_GAP.total_seconds()},
        "last_run_at": datetime.fromtimestamp(0, UTC),  # so that the first tick comes at start-up
    },
    "send": {
        "task": "arena.send",
        "schedule": Every(SECONDS_BETWEEN_SENDS),
        "options": {"queue": "news", "expires": SECONDS_BETWEEN_SENDS},
    },
}
