"""Plain SQL: for what SQLite and PostgreSQL must be asked differently, and where the ORM would slow an hour."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

Statement = tuple[str, list[Any]]

_BULK_CACHE_KILOBYTES = 64_000


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see the database as of one moment, and the hour goes on writing meanwhile."""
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


def give_up_if_idle(seconds: float) -> list[Statement]:
    """Has PostgreSQL end this transaction, and so free its locks, if the process freezes or its machine is lost."""
    setting = f"SET LOCAL idle_in_transaction_session_timeout = {round(seconds * 1000)}"
    return [(setting, [])] if connection.vendor == "postgresql" else []


@contextmanager
def without_waiting_for_disk() -> Iterator[None]:
    """A crash of PostgreSQL may then lose the last few commits, each one whole. SQLite is always set this way."""
    if connection.vendor == "postgresql":
        execute(("SET synchronous_commit = off", []))
    yield
    if connection.vendor == "postgresql":
        execute(("RESET synchronous_commit", []))


def insert_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Inserts plain values without building model instances, which would take most of a large hour."""
    target = _target(model, columns)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES {_blanks(columns)}", rows)  # type: ignore[arg-type]


@contextmanager
def room_for_indexes() -> Iterator[None]:
    """Goes round a transaction that rewrites a table. In SQLite's usual 2 MB, each index page is written many times."""
    if connection.vendor != "sqlite":
        yield
        return
    ((usual,),) = _select("PRAGMA cache_size")
    _select(f"PRAGMA cache_size = -{_BULK_CACHE_KILOBYTES}")
    try:
        yield
    finally:
        if not connection.needs_rollback:
            _select(f"PRAGMA cache_size = {usual}")


def inserting(*rows: Model) -> Statement:
    """For rows of one model that hold only numbers, text and bytes."""
    fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
    columns = [str(field.column) for field in fields]
    sql = f"INSERT INTO {_target(type(rows[0]), columns)} VALUES {', '.join([_blanks(columns)] * len(rows))}"
    return sql, [getattr(row, field.attname) for row in rows for field in fields]


def updating(model: type[Model], where: Mapping[str, Any], values: Mapping[str, Any]) -> Statement:
    """By column names, and for plain values."""
    changes, conditions = ([f'"{column}" = %s' for column in each] for each in (values, where))
    sql = f"UPDATE {model._meta.db_table} SET {', '.join(changes)} WHERE {' AND '.join(conditions)}"
    return sql, [*values.values(), *where.values()]


def execute(*statements: Statement) -> int:
    """Sends them to PostgreSQL in one round trip. Returns the number of rows that the first changed."""
    if connection.vendor == "postgresql":
        texts, values = zip(*statements, strict=True)
        statements = (("; ".join(texts), list(chain(*values))),)
    with connection.cursor() as cursor:
        cursor.execute(*statements[0])
        changed: int = cursor.rowcount
        for statement in statements[1:]:
            cursor.execute(*statement)
    return changed


def insert(row: Model) -> None:
    """A quick `save()` of a new row, within the limits of `inserting`."""
    sql, values = inserting(row)
    ((row.pk,),) = _select(f"{sql} RETURNING id", *values)
    row._state.adding = False


def _select(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def _target(model: type[Model], columns: Sequence[str]) -> str:
    quoted = ", ".join(f'"{column}"' for column in columns)
    return f"{model._meta.db_table} ({quoted})"


def _blanks(columns: Sequence[str]) -> str:
    return f"({', '.join(['%s'] * len(columns))})"
