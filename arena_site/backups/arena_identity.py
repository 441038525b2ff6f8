"""Which arena a database or a backup holds, and how many of its hours."""

import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from django.db import connection

from arena_site.accounts.models import Player
from arena_site.backups.dump_and_restore import BackupError, maker_of, open_read_only, run_client
from combat.models import Hour

_HOURS = Hour._meta.db_table
_QUERY = f"SELECT secret, (SELECT max(number) FROM {_HOURS}) FROM {_HOURS} ORDER BY number LIMIT 1"
_COPIED_ROWS = re.compile(r"^COPY \S+ \((.*?)\) FROM stdin;\n(.*?)^\\\.$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class History:
    arena: str = ""
    """The secret of the arena's first hour, which no other arena shares."""
    hours: int = 0

    def covers(self, other: "History") -> bool:
        return self.arena == other.arena and self.hours >= other.hours


def running_history() -> History:
    """Reads the live database, which may be of any release, or have no tables at all."""
    if _HOURS not in connection.introspection.table_names():
        return History()
    with connection.cursor() as cursor:
        cursor.execute(_QUERY)
        return History(*cursor.fetchone() or ())


def has_players() -> bool:
    return Player._meta.db_table in connection.introspection.table_names() and Player.objects.exists()


def is_empty() -> bool:
    return not (running_history().hours or has_players())


def history_in(path: Path) -> History | None:
    """Returns None if the backup is missing or cannot be read."""
    with suppress(OSError, BackupError, sqlite3.Error):
        return _read(path, path.stat().st_mtime_ns)
    return None


@lru_cache(maxsize=32)
def _read(path: Path, modified_at: int) -> History:
    """Reads a backup. Every tick asks about today's, so the answer is cached until the file changes."""
    if maker_of(path) == "SQLite":
        with closing(open_read_only(path)) as backup:
            return History(*backup.execute(_QUERY).fetchone() or ())
    script = run_client("pg_restore", "--data-only", f"--table={_HOURS}", "--file=-", str(path), connected=False)
    if not (copied := _COPIED_ROWS.search(script)):
        raise BackupError(f"{path} has no table of hours.")
    rows = (dict(zip(copied[1].split(", "), line.split("\t"), strict=True)) for line in copied[2].splitlines())
    secrets = {int(row["number"]): row["secret"] for row in rows}
    return History(secrets[min(secrets)], max(secrets)) if secrets else History()
