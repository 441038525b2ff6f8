"""The backup that each day gets without anybody asking."""

import logging
import threading
import time
from contextlib import closing, suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from arena_site.backups import ledger, rotation
from arena_site.backups.arena_identity import history_in, running_history
from arena_site.backups.dump_and_restore import BackupError
from arena_site.hourly.models import Arena
from combat.models import Hour

BETWEEN_TRIES = timedelta(hours=1)

_TAKING_TOO_LONG = "It has been running for over an hour."

logger = logging.getLogger(__name__)


class DailyBackup:
    """Runs in a thread of its own, so that a disk or a server that hangs holds up nothing else in the tick."""

    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self._started = 0.0

    def start_if_due(self) -> None:
        if self._thread and self._thread.is_alive():
            if time.monotonic() - self._started > BETWEEN_TRIES.total_seconds():
                Arena.objects.exclude(backup_fault=_TAKING_TOO_LONG).update(backup_fault=_TAKING_TOO_LONG)
        elif settings.ARENA_BACKUPS and Hour.objects.exists() and not _has_just_failed():
            self._thread, self._started = threading.Thread(target=_back_up_today), time.monotonic()
            self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()


daily_backup = DailyBackup()


def _has_just_failed() -> bool:
    now = timezone.now()
    return Arena.objects.filter(backup_failed_at__range=(now - BETWEEN_TRIES, now)).exists()


def _back_up_today() -> None:
    today, fault, failed_at = timezone.now().date().isoformat(), "", None
    try:
        with rotation.one_at_a_time():
            if _is_due(today):
                new = rotation.make(today, is_daily=True)
                logger.info("Backed up to %s", new.path)
                rotation.delete_old_dailies(new)
    except BackupError as error:
        logger.error("Today's backup was not made, and is tried again in an hour. %s", error)
        fault, failed_at = error.in_brief, timezone.now()
    with closing(connection), suppress(Error):  # the tick says so if the database cannot be used
        if fault or Arena.backup_warning():
            Arena.objects.update(backup_fault=fault, backup_failed_at=failed_at)


def _is_due(today: str) -> bool:
    """Whether today has no backup.

    Only the last one made counts: an earlier one with today's date had a wrong clock.
    """
    last = next((each for each in reversed(ledger.read()) if each.is_daily), None)
    kept = history_in(last.path) if last and last.occasion == today else None
    running = running_history()
    if kept is None or kept.arena != running.arena:
        return True
    return kept.hours != running.hours and _is_the_arenas_first_day()


def _is_the_arenas_first_day() -> bool:
    """Whether the arena began today. Its first hour comes before its first player, so each hour renews the backup."""
    return not Hour.objects.filter(starts_at__lt=timezone.now() - timedelta(days=1)).exists()
