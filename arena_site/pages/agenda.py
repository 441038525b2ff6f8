"""What a player has to do now, for the top of the home page. It takes one query."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef

from arena_site.accounts.models import Player
from arena_site.common.database import count_of
from arena_site.contests.models import Answer, Contest, Entry, Puzzle


@dataclass(frozen=True, slots=True)
class Agenda:
    puzzle: Puzzle
    """The latest, with its cup."""
    score: int | None
    stars: int
    streak: int
    has_entered: bool
    entry_count: int
    last_cup_id: int | None
    """Of the day before, if the player is in its draw."""
    duels_to_answer: int
    duels_to_watch: int


def agenda_of(player: Player) -> Agenda | None:
    own = Answer.objects.filter(owner=player)
    today, yesterday = own.filter(puzzle=OuterRef("pk")), own.filter(puzzle=OuterRef("pk") - 1)
    entries = Entry.objects.filter(contest=OuterRef("cup"))
    puzzles = Puzzle.objects.select_related("cup").annotate(
        score=today.values("score"),
        stars=today.values("stars"),
        streak=today.values("streak"),
        streak_before=yesterday.values("streak"),
        has_entered=Exists(entries.filter(owner=player)),
        entry_count=count_of(entries),
        last_cup_id=player.entries.revealed().filter(contest__puzzle=OuterRef("pk") - 1).values("contest"),
        duels_to_answer=count_of(Contest.objects.taking_entries().filter(opponent=player)),
        duels_to_watch=count_of(player.entries.filter(to_watch=True)),
    )
    row: Any = puzzles.order_by("pk").last()
    if row is None:
        return None
    streak = row.streak or row.streak_before or 0
    cups = row.has_entered, row.entry_count, row.last_cup_id
    return Agenda(row, row.score, row.stars or 0, streak, *cups, row.duels_to_answer, row.duels_to_watch)
