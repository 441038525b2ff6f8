"""A player's laurels as one reader may see them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from arena_site.accounts.models import Player
from arena_site.contests.models import Entry
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition

NEAREST_SHOWN = 3
_FIRST_STEPS = ("first-win", "master-1", "duel", "three-stars", "title", "mars")
"""Of those not begun, these are the nearest."""


@dataclass(frozen=True, slots=True)
class Won:
    definition: Definition
    at: datetime
    address: str
    """Empty if the reader may not see what earned it."""


@dataclass(frozen=True, slots=True)
class Ahead:
    definition: Definition
    marks: int


@dataclass(frozen=True, slots=True)
class Shelf:
    won: list[Won]
    nearest: list[Ahead]
    """Only for its owner."""
    in_all: int = len(DEFINITIONS)


def shelf_of(player: Player, reader_id: int) -> Shelf:
    """What came of a contest that the reader has still to watch is left out, even from the progress."""
    laurels = list(player.laurels.all())
    contests = {pk for each in laurels for pk in each.contests}
    entries = Entry.objects.filter(owner=reader_id, contest__in=contests).only("contest", "watched_round", "last_round")
    is_unwatched = {entry.contest_id: entry.has_ties_to_watch for entry in entries}
    known = {each.key: sum(not is_unwatched.get(pk) for pk in each.marks.values()) for each in laurels}
    won = {
        each.key: Won(
            each.definition,
            each.earned_at,
            "" if each.is_private and each.contest not in is_unwatched else each.address,
        )
        for each in laurels
        if each.earned_at and known[each.key] == len(each.marks)
    }
    ahead = [Ahead(each, known.get(key, 0)) for key, each in DEFINITIONS.items() if key not in won]
    ahead.sort(key=lambda each: (-each.marks / each.definition.goal, each.definition.key not in _FIRST_STEPS))
    return Shelf(
        [won[key] for key in DEFINITIONS if key in won], ahead[:NEAREST_SHOWN] if player.pk == reader_id else []
    )


def own_data(player: Player) -> dict[str, Any]:
    won = player.laurels.exclude(earned_at=None).order_by("earned_at", "pk")
    return {
        "laurels": [
            {"key": each.key, "name": each.definition.name, "earned_at": each.earned_at, "earned_by": each.address}
            for each in won
        ]
    }
