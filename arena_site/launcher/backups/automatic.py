"""The backups that nobody has to ask for: one each day, and one before the database is upgraded."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from arena_site.common.commands import pending_migrations
from arena_site.common.tokens import new_token
from arena_site.hourly.models import Arena
from arena_site.launcher.backups import ledger
from arena_site.launcher.backups.copying import BackupError, back_up, database_size, remove_drafts_of
from arena_site.launcher.backups.ledger import Made
from combat.models import Hour

ROOM_TO_SPARE = 200 * 10**6
"""Bytes that must stay free for the game itself."""
BETWEEN_TRIES = timedelta(hours=1)

_SECONDS_BETWEEN_PAUSES = 0.2

logger = logging.getLogger(__name__)


class NoRoom(BackupError):
    in_brief = "The disk has too little room."


def daily_backup() -> Iterator[None]:
    """A thread makes it, while this pauses so that an hour can go first."""
    now, today = timezone.now(), timezone.now().date().isoformat()
    has_just_failed = Arena.objects.filter(backup_failed_at__range=(now - BETWEEN_TRIES, now)).exists
    if not settings.ARENA_BACKUPS or _exists(today) or has_just_failed() or not Hour.objects.exists():
        return
    with ThreadPoolExecutor(1) as thread:
        making = thread.submit(_make, today, is_daily=True)
        thread.submit(lambda: connection.close())  # the thread's own
        while wait([making], _SECONDS_BETWEEN_PAUSES).not_done:
            yield
    try:
        if path := making.result():
            logger.info("Backed up to %s", path)
        Arena.objects.exclude(backup_fault="").update(backup_fault="", backup_failed_at=None)
    except BackupError as error:
        logger.error("Today's backup was not made, and is tried again in an hour. %s", error)
        Arena.objects.update(backup_fault=error.in_brief, backup_failed_at=now)


def back_up_before_migrating() -> Path | None:
    """Once for each set of pending migrations. These are never deleted."""
    has_history = Hour._meta.db_table in connection.introspection.table_names() and Hour.objects.exists()
    if not (settings.ARENA_BACKUPS and has_history and (pending := pending_migrations())):
        return None
    return _make(sha256(" ".join(sorted(pending)).encode()).hexdigest(), is_daily=False)


def _exists(occasion: str) -> bool:
    """A folder that cannot be looked into has none, and trying to make one says why."""
    return any(each.occasion == occasion and os.access(each.path, os.F_OK) for each in ledger.read())


def _make(occasion: str, is_daily: bool) -> Path | None:
    """Returns None if it has been made already."""
    try:
        with ledger.held():
            if _exists(occasion):
                return None
            earlier, new = _those_that_remain(), Made(_new_name(is_daily), occasion, is_daily)
            _check_room()
            ledger.write([*earlier, new])  # first, so that the next try knows what a killed one left
            back_up(new.path)
            for old in [each for each in (*earlier, new) if each.is_daily][: -settings.ARENA_BACKUPS]:
                old.path.unlink(missing_ok=True)
            return new.path
    except (OSError, sqlite3.Error) as error:
        raise BackupError(str(error)) from error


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
