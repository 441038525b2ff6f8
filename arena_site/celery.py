"""The Celery app. Only the workers and beat load it: requests never publish."""

import os
from datetime import UTC, datetime

from celery import Celery

from arena_site.common.clock import LONGEST_TICK_GAP
from arena_site.launcher.tick_schedule import Every, TickSchedule

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
# Django's checks import every view, which the hour has no use for. `serve` has run them already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

SECONDS_BETWEEN_SENDS = 5

app = Celery("arena", include=["arena_site.launcher.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# A tick is never cancelled, but Celery warns at every lost connection until this is set.
app.conf.worker_cancel_long_running_tasks_on_connection_loss = True
app.conf.beat_schedule = {
    "tick": {
        "task": "arena.tick",
        "schedule": TickSchedule(),
        "options": {"expires": LONGEST_TICK_GAP.total_seconds()},
        "last_run_at": datetime.fromtimestamp(0, UTC),  # so that the first tick comes at start-up
    },
    "send": {
        "task": "arena.send",
        "schedule": Every(SECONDS_BETWEEN_SENDS),
        "options": {"queue": "news", "expires": SECONDS_BETWEEN_SENDS},
    },
}
