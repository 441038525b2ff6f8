"""For the few queries that nearly every signed-in page makes. Building one takes longer than running it."""

from collections.abc import Callable
from copy import copy
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

Value = int | datetime


def prepared(build: Callable[..., QuerySet[Any]]) -> Callable[..., list[Any]]:
    """`build` is called once, with stand-ins for its ids and times, so it must only pass them on to lookups."""

    @cache
    def plan(*kinds: type) -> tuple[QuerySet[Any], Any, str, list[Any], list[Any]]:
        stand_ins = [_stand_in(kind, place) for place, kind in enumerate(kinds)]
        queryset = build(*stand_ins)
        compiler = queryset.query.get_compiler(queryset.db)
        sql, parameters = compiler.as_sql()
        return queryset, compiler, sql, list(parameters), [_adapted(each) for each in stand_ins]

    def rows(*values: Value) -> list[Any]:
        original, compiled, sql, parameters, stand_ins = plan(*map(type, values))
        real = dict(zip(stand_ins, map(_adapted, values), strict=True))
        filled = tuple(real.get(each, each) for each in parameters)
        # Copies, since threads share the plan. Each uses its own connection.
        queryset, compiler = original.all(), copy(compiled)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)

    return rows


def _stand_in(kind: type, place: int) -> Value:
    return 2**62 + place if kind is int else datetime(1, 2, 3, microsecond=place, tzinfo=UTC)


def _adapted(value: Value) -> Any:
    return value if isinstance(value, int) else connection.ops.adapt_datetimefield_value(value)
