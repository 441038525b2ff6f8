"""Keeps the database from the machine's other users, whatever the data folder allows."""

from contextlib import suppress
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper

_ALL_BUT_THE_OWNER = 0o077


def close_to_others(connection: BaseDatabaseWrapper, **_: object) -> None:
    """SQLite makes a database as the umask allows, and later gives the two files beside it the same mode."""
    if connection.vendor != "sqlite":
        return
    for ending in "", "-wal", "-shm":
        path = Path(f"{connection.settings_dict['NAME']}{ending}")
        with suppress(OSError):  # it is not there, or is not ours to change
            if (mode := path.stat().st_mode) & _ALL_BUT_THE_OWNER:
                path.chmod(mode & ~_ALL_BUT_THE_OWNER)
