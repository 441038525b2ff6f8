"""The folder that backups go to, which may be on a share that is not always there."""

import json
import shutil
from pathlib import Path

from django.conf import settings

from arena_site.backups import ledger
from arena_site.backups.dump_and_restore import BackupError, database_size

ROOM_TO_SPARE = 200 * 10**6
"""This many bytes must stay free for the game itself."""


class DiskFull(BackupError):
    in_brief = "The disk has too little room."


class OutOfReach(BackupError):
    in_brief = "The folder for backups is out of reach."


def prepare() -> None:
    """Makes the folder on first use, and raises if a backup cannot go there now."""
    folder = settings.ARENA_BACKUP_DIR
    if _is_out_of_reach(folder):
        raise OutOfReach(
            f"{folder} is missing, or is not the folder that has this arena's backups. Mount its disk or, "
            f"if they have gone for good, delete {ledger.location()}."
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    needed, free = database_size() + ROOM_TO_SPARE, shutil.disk_usage(folder).free
    if free < needed:
        raise DiskFull(f"{folder} has {free // 10**6} MB free, and needs {needed // 10**6} MB.")
    _note().write_text(json.dumps({"folder": str(folder), "inode": folder.stat().st_ino}))


def _is_out_of_reach(folder: Path) -> bool:
    """Whether the folder is on an unmounted network share, which leaves it missing or an empty one in its place."""
    made, usual = ledger.read(), settings.ARENA_DATA_DIR / "backups"
    if folder == usual or not made or any(each.path.exists() for each in made):
        return False
    try:
        last = json.loads(_note().read_text())
    except (FileNotFoundError, ValueError):
        return not any((usual / each.name).exists() for each in made)
    is_newly_chosen = last["folder"] != str(folder)
    return not (is_newly_chosen or (folder.is_dir() and folder.stat().st_ino == last["inode"]))


def _note() -> Path:
    return settings.ARENA_DATA_DIR / "backups-folder.json"
