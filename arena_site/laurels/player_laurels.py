"""A player's laurels as one reader may see them."""

from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import filterfalse
from typing import Any

from django.db.models import Max

from arena_site.accounts.models import Player
from arena_site.contests.models import Entry, Puzzle
from arena_site.fight_night.pick_streaks import streak_of
from arena_site.hourly.last_night import HiddenNight
from arena_site.laurels.models import Laurel
from arena_site.laurels.rules.deeds import Deed, MadeAPick, WonABattle
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition
from combat.models import Record

NEAREST_SHOWN = 3
_FIRST_STEPS = ("first-win", "master-1", "duel", "three-stars", "title", "mars")
"""Among the laurels that a player has not begun, these count as the nearest."""


@dataclass(frozen=True, slots=True)
class Earned:
    definition: Definition
    at: datetime
    url: str
    """It is empty if the reader may not see what earned the laurel."""


@dataclass(frozen=True, slots=True)
class LaurelProgress:
    definition: Definition
    marks: int


@dataclass(frozen=True, slots=True)
class PlayerLaurels:
    won: list[Earned]
    nearest: list[LaurelProgress]
    """Only the player themselves is shown these."""
    in_all: int = len(DEFINITIONS)


def laurels_of(player: Player, reader_id: int) -> PlayerLaurels:
    """What came of a contest that the reader has still to watch is left out, even from the progress."""
    laurels = list(player.laurels.all())
    contests = {pk for each in laurels for pk in each.contests}
    entries = Entry.objects.filter(owner=reader_id, contest__in=contests).defer("name", "build_data")
    is_unwatched = {entry.contest_id: entry.has_matches_to_watch for entry in entries}
    known = {each.key: sum(not is_unwatched.get(pk) for pk in each.marks.values()) for each in laurels}
    won = {
        each.key: Earned(
            each.definition,
            each.earned_at,
            "" if each.is_private and each.contest not in is_unwatched else each.address,
        )
        for each in laurels
        if each.earned_at and known[each.key] == len(each.marks)
    }
    nearest = _nearest(player, known, won.keys()) if player.pk == reader_id else []
    return PlayerLaurels([won[key] for key in DEFINITIONS if key in won], nearest)


def _nearest(player: Player, marks: dict[str, int], won: Set[str]) -> list[LaurelProgress]:
    left = [LaurelProgress(each, marks.get(key, 0)) for key, each in DEFINITIONS.items() if key not in won]
    begun = {each.definition.kind for each in left if each.marks and each.definition.is_a_streak}
    running = {kind: _running_streak(player, kind) for kind in begun}
    ahead = [
        replace(each, marks=min(each.marks, running.get(each.definition.kind, 0)))
        if each.definition.is_a_streak
        else each
        for each in left
    ]
    ahead.sort(key=lambda each: (-each.marks / each.definition.goal, each.definition.key not in _FIRST_STEPS))
    return ahead[:NEAREST_SHOWN]


def _running_streak(player: Player, kind: type[Deed]) -> int:
    """Returns the player's longest streak that this kind of deed can still add to."""
    if kind is WonABattle:
        return Record.objects.in_arena().filter(gladiator__owner=player).aggregate(best=Max("streak"))["best"] or 0
    if kind is MadeAPick:
        return streak_of(player.pk)
    puzzle = Puzzle.objects.order_by("pk").last()
    return puzzle.streak_standing_for(player) if puzzle else 0


def own_data(player: Player, hidden: HiddenNight, with_unwatched_matches: bool) -> dict[str, Any]:
    unwatched = (
        set() if with_unwatched_matches else set(Entry.objects.unwatched_by(player).values_list("contest", flat=True))
    )

    def gives_a_result_away(laurel: Laurel) -> bool:
        is_since_the_night = hidden.night and laurel.earned_at and laurel.earned_at >= hidden.night.starts_at
        may_come_of_it = laurel.definition.comes_of_a_battle or laurel.key == "season"
        return bool(laurel.contests & unwatched or (is_since_the_night and may_come_of_it))

    won = filterfalse(gives_a_result_away, player.laurels.exclude(earned_at=None).order_by("earned_at", "pk"))
    return {
        "laurels": [
            {
                "key": each.key,
                "name": each.definition.english_name,
                "earned_at": each.earned_at,
                "earned_by": each.address,
            }
            for each in won
        ]
    }
