"""Pages through history by key, so that the oldest page costs what the newest does."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict

from arena_site.common import params

Row = TypeVar("Row", bound=Model)

PAGE_SIZE = 25


@dataclass(frozen=True, slots=True)
class Page(Generic[Row]):
    rows: list[Row]
    older: Any
    """The `before` value of the next page back, if there is one."""
    newer: Any
    """The `after` value of the next page forward, if there is one."""


def newest_first(rows: QuerySet[Row], query: QueryDict, key: str = "pk", size: int = PAGE_SIZE) -> Page[Row]:
    before, after = params.number(query, "before"), params.number(query, "after")
    if after:
        found = list(rows.filter(**{f"{key}__gt": after}).order_by(key)[: size + 1])
        shown, has_older, has_newer = found[:size][::-1], True, len(found) > size
    else:
        found = list((rows.filter(**{f"{key}__lt": before}) if before else rows).order_by(f"-{key}")[: size + 1])
        shown, has_older, has_newer = found[:size], len(found) > size, bool(before)
    return Page(
        shown,
        older=getattr(shown[-1], key) if shown and has_older else None,
        newer=getattr(shown[0], key) if shown and has_newer else None,
    )
