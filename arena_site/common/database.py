"""Plain SQL: for what SQLite and PostgreSQL must be asked differently, and where the ORM would slow an hour."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import DataError, Error, IntegrityError, InternalError, OperationalError, connection, transaction
from django.db.models import Func, IntegerField, Model, QuerySet, Subquery, Value
from django.db.models.lookups import In

from arena_site.common.text import one_line

_BULK_CACHE_KILOBYTES = 64_000

logger = logging.getLogger(__name__)


@contextmanager
def snapshot() -> Iterator[None]:
    """Makes every read see the database as of one moment, while the hour goes on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # atomic() would begin IMMEDIATE and hold the write lock throughout.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def table_locked(model: type[Model]) -> Iterator[None]:
    """Opens a transaction that others who would write this table must wait for.

    On SQLite, that is every transaction.
    """
    with transaction.atomic():
        _set_on_postgresql(f"LOCK TABLE {model._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
        yield


def is_storage_error(error: BaseException) -> bool:
    """Whether an error comes from a full disk, a lost server or missing tables, and not from the work that met it."""
    return isinstance(error, Error | OSError) and not isinstance(error, IntegrityError | DataError)


@contextmanager
def ignore_storage_errors() -> Iterator[None]:
    """Wraps one statement that a page writes while it is being read, so that a full disk does not fail the page."""
    try:
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            yield
    except (OperationalError, InternalError) as error:
        logger.error("The database cannot be written: %s", one_line(error))


def release_connection() -> None:
    """Returns the connection to the pool before a wait, so that other threads can use it."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def set_idle_timeout(seconds: float) -> None:
    """Has PostgreSQL end this transaction, and so free its locks, if the process freezes or its machine is lost."""
    _set_on_postgresql(f"SET LOCAL idle_in_transaction_session_timeout = {round(seconds * 1000)}")


@contextmanager
def asynchronous_commits() -> Iterator[None]:
    """Commits without waiting for the disk. A power cut may then lose the last few commits, each one whole."""
    if connection.vendor == "postgresql":
        _set_on_postgresql("SET synchronous_commit = off")
        yield
        _set_on_postgresql("RESET synchronous_commit")
    elif connection.in_atomic_block:  # In a transaction, SQLite cannot change this, and has no commit to speed up.
        yield
    else:
        ((usual,),) = _pragma("synchronous")
        _pragma("synchronous = NORMAL")
        yield
        _pragma(f"synchronous = {usual}")


class InSmallSubquery(In):
    """`in` a subquery with few rows, which is run first.

    PostgreSQL plans a plain `in` as one more join. Past eight tables it stops trying orders, and joins the rest whole.
    """

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, column_values = self.process_lhs(compiler, connection)
        rows, rows_values = self.process_rhs(compiler, connection)
        return f"{column} = ANY(ARRAY{rows})", [*column_values, *rows_values]


def count_of(rows: QuerySet[Any]) -> Subquery:
    """Counts rows as part of another query. It counts no column, so that an index is enough."""
    return Subquery(rows.order_by().values(count=Func(Value(1), function="COUNT", output_field=IntegerField())))


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Inserts plain values without building model instances, which would take most of a large hour."""
    target = f"{model._meta.db_table} ({_quoted(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES {_blanks(columns)}", rows)  # type: ignore[arg-type]


def update_rows(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Updates many rows in one statement, matching by the first column.

    No value may be NULL, whose type PostgreSQL could not tell.
    """
    table, (key, *changed) = model._meta.db_table, columns
    changes = ", ".join(f'"{column}" = fresh."{column}"' for column in changed)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH fresh ({_quoted(columns)}) AS (VALUES {', '.join([_blanks(columns)] * len(rows))}) "
            f'UPDATE {table} SET {changes} FROM fresh WHERE {table}."{key}" = fresh."{key}"',
            [value for row in rows for value in row],  # type: ignore[misc]
        )


@contextmanager
def larger_sqlite_cache() -> Iterator[None]:
    """Wraps a transaction that rewrites a table.

    In SQLite's usual 2 MB of cache, each index page is written many times.
    """
    if connection.vendor != "sqlite":
        yield
        return
    ((usual,),) = _pragma("cache_size")
    _pragma(f"cache_size = -{_BULK_CACHE_KILOBYTES}")
    try:
        yield
    finally:
        if not connection.needs_rollback:
            _pragma(f"cache_size = {usual}")


def _set_on_postgresql(command: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(command)


def _pragma(text: str) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {text}")
        return list(cursor.fetchall())


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _blanks(columns: Sequence[str]) -> str:
    return f"({', '.join(['%s'] * len(columns))})"
