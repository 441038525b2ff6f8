"""The Celery app. Only the worker and beat load it: requests never publish."""

import os
from datetime import UTC, datetime

from celery import Celery

from arena_site.common.tick_schedule import LONGEST_GAP, TickSchedule

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")

app = Celery("arena", include=["arena_site.hourly.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    "tick": {
        "task": "arena.tick",
        "schedule": TickSchedule(),
        "options": {"expires": LONGEST_GAP.total_seconds()},
        "last_run_at": datetime.fromtimestamp(0, UTC),  # so that the first tick comes at start-up
    }
}
