"""What `serve` does before it starts anything."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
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
