"""When beat sends a tick: on the hour, and at least once a real minute."""

from datetime import datetime, timedelta

from celery.schedules import BaseSchedule, schedstate
from django.utils import timezone

from arena_site.common import clock

LONGEST_GAP = timedelta(seconds=55)


class TickSchedule(BaseSchedule):
    def remaining_estimate(self, last_run_at: datetime) -> timedelta:
        now = timezone.now()
        if last_run_at > now:  # the clock was set back
            return timedelta(0)
        return min(clock.next_hour_start(last_run_at), last_run_at + LONGEST_GAP) - now

    def is_due(self, last_run_at: datetime) -> schedstate:
        wait = self.remaining_estimate(last_run_at).total_seconds()
        if wait > 0:
            return schedstate(False, wait)
        return schedstate(True, max(self.remaining_estimate(timezone.now()).total_seconds(), 0))
