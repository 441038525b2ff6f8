"""The backups that nobody has to ask for: one each day, and one before the database is upgraded."""

import logging
import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from arena_site.common.commands import pending_migrations
from arena_site.common.text import one_line
from arena_site.common.tokens import new_token
from arena_site.hourly.models import Arena
from arena_site.launcher.backups import ledger
from arena_site.launcher.backups.copying import BackupError, back_up, database_size, remove_drafts_of
from arena_site.launcher.backups.ledger import Made
from arena_site.launcher.locks import data_folder_lock
from combat.models import Hour

ROOM_TO_SPARE = 200 * 10**6
"""Bytes that must stay free for the game itself."""
BETWEEN_TRIES = timedelta(hours=1)

_TAKING_TOO_LONG = "It has been running for over an hour."

logger = logging.getLogger(__name__)


class NoRoom(BackupError):
    in_brief = "The disk has too little room."


class DailyBackup:
    """It has a thread of its own, so that even a disk or a server that hangs holds up nothing else in the tick."""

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


def back_up_before_migrating() -> tuple[Path, bool] | None:
    """Once for each set of pending migrations, and never deleted. Returns it, and whether it is new."""
    has_history = Hour._meta.db_table in connection.introspection.table_names() and Hour.objects.exists()
    if not (settings.ARENA_BACKUPS and has_history and (pending := pending_migrations())):
        return None
    return _make(sha256(" ".join(sorted(pending)).encode()).hexdigest(), is_daily=False)


def _has_just_failed() -> bool:
    now = timezone.now()
    return Arena.objects.filter(backup_failed_at__range=(now - BETWEEN_TRIES, now)).exists()


def _back_up_today() -> None:
    fault, failed_at = "", None
    try:
        path, is_new = _make(timezone.now().date().isoformat(), is_daily=True)
        if is_new:
            logger.info("Backed up to %s", path)
    except BackupError as error:
        logger.error("Today's backup was not made, and is tried again in an hour. %s", error)
        fault, failed_at = error.in_brief, timezone.now()
    with closing(connection), suppress(Error):  # the tick says so if the database cannot be used
        if fault or Arena.backup_warning():
            Arena.objects.update(backup_fault=fault, backup_failed_at=failed_at)


def _make(occasion: str, is_daily: bool) -> tuple[Path, bool]:
    """Unless it has been made already. Returns it, and whether it is new."""
    try:
        with data_folder_lock("backups-made"):
            earlier = _those_that_remain()
            if made := next((each for each in earlier if each.occasion == occasion), None):
                return made.path, False
            _check_room()
            new = Made(_new_name(is_daily), occasion, is_daily)
            ledger.write([*earlier, new])  # first, so that the next try knows what a killed one left
            back_up(new.path)
            for old in [each for each in (*earlier, new) if each.is_daily][: -settings.ARENA_BACKUPS]:
                old.path.unlink(missing_ok=True)
            return new.path, True
    except (OSError, sqlite3.Error, Error) as error:
        raise BackupError(one_line(error)) from error


def _those_that_remain() -> list[Made]:
    made = ledger.read()
    for each in made:
        remove_drafts_of(each.path)
    return [each for each in made if each.path.exists()]


def _new_name(is_daily: bool) -> str:
    """Its last letters keep it apart from another arena's in the same folder."""
    kind, ending = "daily" if is_daily else "before-upgrade", "dump" if connection.vendor == "postgresql" else "sqlite3"
    return f"{kind}-{timezone.now():%Y-%m-%d}-{new_token(6)}.{ending}"


def _check_room() -> None:
    folder = settings.ARENA_BACKUP_DIR
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    needed, free = database_size() + ROOM_TO_SPARE, shutil.disk_usage(folder).free
    if free < needed:
        raise NoRoom(f"{folder} has {free // 10**6} MB free, and needs {needed // 10**6} MB.")
