"""The worker's Celery app. Requests never publish, so the web server does not load it."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena_site.settings")
# Django's checks import every view, which the hour has no use for. `serve` has run them already.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("arena", include=["arena_site.launcher.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
# A tick is never cancelled, but Celery warns at every lost connection until this is set.
app.conf.worker_cancel_long_running_tasks_on_connection_loss = True
