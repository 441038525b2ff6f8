"""`restore` may run beside a worker, which must not then write what it worked out from the arena that was there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import OperationalError, connection

_WRITES = "INSERT", "UPDATE", "DELETE"


@contextmanager
def fenced_against_restore() -> Iterator[None]:
    """Once the database has been replaced, each write in this block fails, as if for trouble with storage."""
    began_with = _copy_in_use()

    def check(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith(_WRITES) and _copy_in_use() != began_with:
            raise OperationalError("it has just been restored or upgraded.")
        return execute(sql, *rest)

    with connection.execute_wrapper(check):
        yield


def _copy_in_use() -> object:
    """A restore changes it: SQLite's advances the schema's version, and PostgreSQL's makes every table anew.

    In a transaction it holds until the end, since the restore has to wait: for the write lock, or for this table.
    """
    on_sqlite, on_postgresql = "PRAGMA schema_version", "SELECT tableoid FROM django_migrations LIMIT 1"
    with connection.cursor() as cursor:
        cursor.execute(on_postgresql if connection.vendor == "postgresql" else on_sqlite)
        return cursor.fetchone()
