"""The builds that an import, a ready-made one or tying has replaced. The form holds them, to be had back."""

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

    def in_place_of(self, present: Sheet) -> Sheet:
        """It keeps the name, the motto and the look that the player has chosen since."""
        sheet, name = Sheet.from_post(QueryDict(self.query)), present.values["name"]
        sheet.values["motto"] = present.values["motto"]
        if present.given_name == sheet.given_name or present.given_name not in ("", name):
            sheet.rename(name)
        if present.look and present.look.to_text() != present.given_look:
            sheet.dress(present.look)
        return sheet


def replaced_in(post: QueryDict) -> list[Replaced]:
    """Latest first."""
    return [Replaced(query) for query in post.getlist("replaced")[:MOST_KEPT]]


def before_tying(post: QueryDict) -> Sheet | None:
    """If "Same levels for all" has just cost an attack its own. With JavaScript the page sees to that itself."""
    if not post.get("tied") or post.get("was_tied"):
        return None
    untied = post.copy()
    del untied["tied"]
    before = Sheet.from_post(untied)
    return before if before.attacks != Sheet.from_post(post).attacks else None


def kept_by(post: QueryDict) -> list[Replaced]:
    before = before_tying(post)
    return with_latest(before, replaced_in(post)) if before else replaced_in(post)


def with_latest(sheet: Sheet, earlier: list[Replaced]) -> list[Replaced]:
    """When there are too many, the oldest stays: it is the one that the player typed."""
    found = list(dict.fromkeys([Replaced(sheet.to_query()), *earlier]))
    return found if len(found) <= MOST_KEPT else [*found[: MOST_KEPT - 1], found[-1]]
