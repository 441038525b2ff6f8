"""The builder's undo history: the builds that were replaced, or changed by "Same levels for all". The form holds it."""

from dataclasses import dataclass

from django.http import QueryDict

from arena_site.common.text import clipped
from gladiators.sheet import WORDS, Sheet

MOST_KEPT = 8


@dataclass(frozen=True, slots=True)
class Replaced:
    query: str

    @property
    def name(self) -> str:
        return clipped(QueryDict(self.query).get("name", ""))

    @property
    def first_attack(self) -> str:
        """Picking a style keeps the name, so the first attack is what tells one build from another."""
        form = QueryDict(self.query)
        return clipped(form.get(f"a{next(iter(form.getlist('attack')), '')}-name", ""))

    def in_place_of(self, present: Sheet) -> Sheet:
        """Restores this build, keeping the name, the motto and the look that the player has chosen since."""
        sheet = _on_the_form_of(present, self.query)
        for key in WORDS:
            words, given = present.values[key], present.given_words.get(key, "")
            if given == sheet.given_words[key] or given not in ("", words):
                sheet.values[key] = words
        if present.look and present.look.to_text() != present.given_look:
            sheet.dress(present.look)
        return sheet


def brought_back(query: str, present: Sheet) -> Sheet:
    """Opens a build that was left unsaved on another page. What it lacks, such as a motto, stays as it is here."""
    sheet = _on_the_form_of(present, query)
    sheet.given_words = dict(present.given_words)
    for key in WORDS:
        if not sheet.values[key].strip():
            sheet.values[key] = present.values[key]
        elif sheet.values[key] != present.values[key]:
            sheet.given_words[key] = sheet.values[key]
    sheet.given_look = sheet.look.to_text() if sheet.look else ""
    if present.heir_of_id:
        sheet.heir_of_id, sheet.copied_from_id = present.heir_of_id, present.copied_from_id
    return sheet


def _on_the_form_of(present: Sheet, query: str) -> Sheet:
    """Opens a build for the present form's draft. An older change to that draft must not pass for a new one."""
    sheet = Sheet.from_post(QueryDict(query))
    if sheet.draft_id != present.draft_id:
        sheet.follows = present.follows
    sheet.draft_id, sheet.token = present.draft_id, present.token
    return sheet


def replaced_in(post: QueryDict) -> list[Replaced]:
    """Returns the replaced builds that the form holds, latest first."""
    return [Replaced(query) for query in post.getlist("replaced")[:MOST_KEPT]]


def before_tying(post: QueryDict) -> Sheet | None:
    """Returns the earlier sheet if "Same levels for all" has just changed an attack, on a page without JavaScript."""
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
    """Adds a build to the history. When it is full the oldest stays, since that is the one that the player typed."""
    found = list(dict.fromkeys([Replaced(sheet.to_query()), *earlier]))
    return found if len(found) <= MOST_KEPT else [*found[: MOST_KEPT - 1], found[-1]]
