"""Locks against the other processes that share the data folder or the database. Each ends with its process."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

_POSTGRESQL_LOCK = 0x4172656E61  # "Arena"
# PostgreSQL's own background work has no user.
_OTHER_CONNECTIONS = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"""


@contextmanager
def data_folder_lock(name: str) -> Iterator[None]:
    with _lock_file(name) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def one_start_at_a_time() -> Iterator[None]:
    with data_folder_lock("starting"):
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_POSTGRESQL_LOCK])
            yield
        finally:
            connection.close()


@contextmanager
def arena_running() -> Iterator[None]:
    """Keeps a restore from starting, and waits for one that has. The lock passes to the supervisor with `exec`."""
    with _lock_file("running") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        os.set_inheritable(file.fileno(), True)
        yield


@contextmanager
def arena_stopped() -> Iterator[None]:
    """For a restore. A running arena would write what it had worked out from the database that was there before."""
    with _lock_file("running") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                f"Nothing was restored, since the arena in {settings.ARENA_DATA_DIR} is running. Stop it first."
            ) from None
        if others := _other_connections():
            raise CommandError(
                f"Nothing was restored, since the database has other connections ({others}). "
                "Stop every part of the arena, on every machine, and any other program that uses its database."
            )
        yield


def _other_connections() -> int:
    if connection.vendor != "postgresql":
        return 0
    with connection.cursor() as cursor:
        cursor.execute(_OTHER_CONNECTIONS)
        return int(cursor.fetchone()[0])


def _lock_file(name: str) -> IO[str]:
    return (settings.ARENA_DATA_DIR / f"{name}.lock").open("a")
