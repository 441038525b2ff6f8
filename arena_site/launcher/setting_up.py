"""What `serve` does before it starts anything."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from arena_site.launcher.locks import data_folder_lock

_POSTGRESQL_LOCK = 0x4172656E61  # "Arena"


@contextmanager
def one_start_at_a_time() -> Iterator[None]:
    """Of those that share the data folder or the database. Both locks go with a process that is killed."""
    with data_folder_lock("starting"):
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_POSTGRESQL_LOCK])
            yield
        finally:
            connection.close()
