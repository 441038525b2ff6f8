"""The folder that backups go to, which may be on a share that is not always there."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from arena_site.launcher.backups import ledger
from arena_site.launcher.backups.copying import BackupError, database_size

ROOM_TO_SPARE = 200 * 10**6
"""Bytes that must stay free for the game itself."""


class NoRoom(BackupError):
    in_brief = "The disk has too little room."


class OutOfReach(BackupError):
    in_brief = "The folder for backups is out of reach."


def prepare() -> None:
    """Makes the folder on first use, and raises if a backup cannot go there now."""
    folder = settings.ARENA_BACKUP_DIR
    if folder != settings.ARENA_DATA_DIR / "backups" and ledger.read():
        _check_it_is_still_there(folder)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    needed, free = database_size() + ROOM_TO_SPARE, shutil.disk_usage(folder).free
    if free < needed:
        raise NoRoom(f"{folder} has {free // 10**6} MB free, and needs {needed // 10**6} MB.")
    _note().write_text(json.dumps({"folder": str(folder), "mount": str(_mount_point_of(folder))}))


def _check_it_is_still_there(folder: Path) -> None:
    """While a share is away, its folder is missing or is an empty one on the local disk."""
    last = {"folder": str(folder), "mount": "/"}
    with suppress(FileNotFoundError, ValueError):
        last = json.loads(_note().read_text())
    if last["folder"] != str(folder):
        return  # the operator has chosen another
    if not folder.is_dir():
        raise OutOfReach(f"{folder} has held backups, and is missing. Mount its disk, or make the folder again.")
    if not os.path.ismount(last["mount"]) and not any(each.path.exists() for each in ledger.read()):
        raise OutOfReach(f"Nothing is mounted at {last['mount']}. If that disk has gone for good, delete {_note()}.")


def _mount_point_of(folder: Path) -> Path:
    real = folder.resolve()
    return next(each for each in (real, *real.parents) if os.path.ismount(each))


def _note() -> Path:
    return settings.ARENA_DATA_DIR / "backups-folder.json"
