"""What a player has to do now, for the top of the home page. It takes one query."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.common.database import count_of
from arena_site.common.prepared import prepared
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
    for row in _latest_puzzle(player.pk, timezone.now()):
        streak = row.streak or row.streak_before or 0
        cups = row.has_entered, row.entry_count, row.last_cup_id
        return Agenda(row, row.score, row.stars or 0, streak, *cups, row.duels_to_answer, row.duels_to_watch)
    return None


@prepared
def _latest_puzzle(player_id: int, now: datetime) -> QuerySet[Any]:
    answers, own = Answer.objects.filter(owner=player_id), Entry.objects.filter(owner=player_id)
    today, yesterday = answers.filter(puzzle=OuterRef("pk")), answers.filter(puzzle=OuterRef("pk") - 1)
    puzzles = Puzzle.objects.select_related("cup").annotate(
        score=today.values("score"),
        stars=today.values("stars"),
        streak=today.values("streak"),
        streak_before=yesterday.values("streak"),
        has_entered=Exists(own.filter(contest=OuterRef("cup"))),
        entry_count=count_of(Entry.objects.filter(contest=OuterRef("cup"))),
        last_cup_id=own.revealed().filter(contest__puzzle=OuterRef("pk") - 1).values("contest"),
        duels_to_answer=count_of(Contest.objects.taking_entries(now).filter(opponent=player_id)),
        duels_to_watch=count_of(own.filter(to_watch=True)),
    )
    return puzzles.order_by("-pk")[:1]
