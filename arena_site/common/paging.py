"""Pages through history by key, so that the oldest page costs what the newest does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict

from arena_site.common import params

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")

PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class Page(Generic[Row]):
    rows: list[Row]
    older: Any
    """The `before` value of the next page back, if there is one."""
    newer: Any
    """The `after` value of the next page forward, if there is one."""


class PageQuery(params.QueryForm):
    before = params.Number()
    after = params.Number()


@dataclass(frozen=True, slots=True)
class NumberedPage(Generic[Item]):
    rows: list[Item]
    number: int
    first_place: int
    has_more: bool


class NumberQuery(params.QueryForm):
    page = params.Number(highest=10**6, initial=1)


def numbered(rows: Sequence[Item] | Any, query: QueryDict, size: int = PAGE_SIZE) -> NumberedPage[Item]:
    """Pages a ranked list or queryset by number.

    That suits one whose length follows the number of players, and not history.
    """
    return page_numbered(rows, NumberQuery.read(query)["page"], size)


def page_numbered(rows: Sequence[Item] | Any, number: int, size: int) -> NumberedPage[Item]:
    return page_after(rows, (number - 1) * size, size)


def page_after(rows: Sequence[Item] | Any, seen: int, size: int) -> NumberedPage[Item]:
    found = list(rows[seen : seen + size + 1])
    return NumberedPage(found[:size], seen // size + 1, seen + 1, len(found) > size)


def rows_past(rows: QuerySet[Row], order: str, last_seen: int | None, size: int) -> tuple[list[Row], bool]:
    """Returns the rows that follow a key in this order, such as "-pk", and whether there are more."""
    key = order.removeprefix("-")
    if last_seen is not None:
        rows = rows.filter(**{f"{key}__{'gt' if key == order else 'lt'}": last_seen})
    found = list(rows.order_by(order)[: size + 1])
    return found[:size], len(found) > size


def newest_first(rows: QuerySet[Row], query: QueryDict, key: str = "pk", size: int = PAGE_SIZE) -> Page[Row]:
    asked = PageQuery.read(query)
    if asked["after"]:
        shown, has_newer = rows_past(rows, key, asked["after"], size)
        shown, has_older = shown[::-1], True
    else:
        shown, has_older = rows_past(rows, f"-{key}", asked["before"], size)
        has_newer = bool(asked["before"])
    return Page(
        shown,
        older=getattr(shown[-1], key) if shown and has_older else None,
        newer=getattr(shown[0], key) if shown and has_newer else None,
    )
