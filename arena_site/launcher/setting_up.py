"""What `serve` does before it starts anything."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

_POSTGRESQL_LOCK = 0x4172656E61  # "Arena"


@contextmanager
def one_start_at_a_time() -> Iterator[None]:
    """Of those that share the data folder or the database. Both locks go with a process that is killed."""
    with (settings.ARENA_DATA_DIR / "starting.lock").open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_POSTGRESQL_LOCK])
            yield
        finally:
            connection.close()


def start_the_demo_afresh(hours: int, entries_per_day: int) -> None:
    """A set-up that was killed has left part of a history, which `simulate` would refuse."""
    connection.close()
    for path in Path(settings.ARENA_DATA_DIR).glob("arena.sqlite3*"):
        path.unlink()
    call_command("simulate", str(hours), entries_per_day=entries_per_day)
