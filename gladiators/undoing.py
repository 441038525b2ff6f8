"""The builds that an import or a ready-made one has replaced. The form holds them, so that any can be had back."""

from dataclasses import dataclass

from django.http import QueryDict

from arena_site.common.text import clipped
from gladiators.sheet import Sheet

MOST_KEPT = 8


@dataclass(frozen=True, slots=True)
class Replaced:
    query: str

    @property
    def name(self) -> str:
        return clipped(QueryDict(self.query).get("name", ""))

    @property
    def first_attack(self) -> str:
        """Picking a style keeps the name, so this tells one from another."""
        form = QueryDict(self.query)
        return clipped(form.get(f"a{next(iter(form.getlist('attack')), '')}-name", ""))

    @property
    def sheet(self) -> Sheet:
        return Sheet.from_post(QueryDict(self.query))


def replaced_in(post: QueryDict) -> list[Replaced]:
    """Latest first."""
    return [Replaced(query) for query in post.getlist("replaced")[:MOST_KEPT]]


def with_latest(sheet: Sheet, earlier: list[Replaced]) -> list[Replaced]:
    """When there are too many, the oldest stays: it is the one that the player typed."""
    found = list(dict.fromkeys([Replaced(sheet.to_query()), *earlier]))
    return found if len(found) <= MOST_KEPT else [*found[: MOST_KEPT - 1], found[-1]]
