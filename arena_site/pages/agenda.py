"""How a player stands in the day's contests. It takes two queries."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, Func, OuterRef, Q, QuerySet
from django.utils import timezone

from arena_site.clubs.models import Membership
from arena_site.common.database import count_of
from arena_site.contests.models import Answer, Contest, Entry, Puzzle, State
from arena_site.contests.rules.formats import Format

_MOST_CONTESTS = 6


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
    first_lapses_at: datetime | None
    duels_to_watch: int
    cups_to_watch: int
    """And leagues."""
    latest_to_watch: int | None
    """The id of one of those."""
    contests: list[Contest]
    """Unfinished ones that they host or have entered, and those of their clubs that they can still enter."""

    @property
    def contests_to_enter(self) -> list[Contest]:
        rows: list[Any] = self.contests
        has_room = (each for each in rows if each.entry_count < each.most_entries)
        return [each for each in has_room if each.takes_entries() and not each.has_entered]


def agenda_of(player_id: int) -> Agenda | None:
    """A visitor's, with an id of 0, has only the day's puzzle and cup."""
    now = timezone.now()
    for row in _latest_puzzle(player_id, now):
        streak = row.streak or row.streak_before or 0
        cups = row.has_entered, row.entry_count, row.last_cup_id
        duels = row.duels_to_answer, row.first_lapses_at
        to_watch = row.duels_to_watch, row.cups_to_watch, row.latest_to_watch
        contests = list(_own_contests(player_id, now)) if player_id else []
        return Agenda(row, row.score, row.stars or 0, streak, *cups, *duels, *to_watch, contests)
    return None


def _latest_puzzle(player_id: int, now: datetime) -> QuerySet[Any]:
    answers, own = Answer.objects.filter(owner=player_id), Entry.objects.filter(owner=player_id)
    today = answers.filter(puzzle=OuterRef("pk"))
    challenges = Contest.objects.taking_entries(now).filter(opponent=player_id)
    unwatched = Entry.objects.unwatched_by(player_id)
    unwatched_cups = unwatched.exclude(contest__kind=Format.DUEL)
    puzzles = Puzzle.objects.select_related("cup").annotate(
        score=today.values("score"),
        stars=today.values("stars"),
        streak=today.values("streak"),
        streak_before=answers.streak_brought_to(OuterRef("pk"), OuterRef("carries_from")),
        has_entered=Exists(own.filter(contest=OuterRef("cup"))),
        entry_count=count_of(Entry.objects.filter(contest=OuterRef("cup"))),
        last_cup_id=own.revealed().filter(contest__puzzle=OuterRef("pk") - 1).values("contest"),
        duels_to_answer=count_of(challenges),
        first_lapses_at=challenges.order_by("closes_at").values("closes_at")[:1],
        duels_to_watch=count_of(unwatched.filter(contest__kind=Format.DUEL)),
        cups_to_watch=count_of(unwatched_cups),
        # Asked for the first in an order, PostgreSQL would walk back through every contest.
        latest_to_watch=unwatched_cups.order_by().values(latest=Func("contest", function="MAX")),
    )
    return puzzles.order_by("-pk")[:1]


def _own_contests(player_id: int, now: datetime) -> QuerySet[Any]:
    """Those that still want an entry come first."""
    in_its_club = Exists(Membership.objects.filter(club=OuterRef("club"), player=player_id))
    is_invited = Q(state=State.OPEN, closes_at__gt=now) & in_its_club
    is_hosting = Q(host=player_id) & (Q(club=None) | in_its_club)
    contests = Contest.objects.hosted().unfinished().with_entry_count()
    contests = contests.annotate(has_entered=Exists(Entry.objects.filter(contest=OuterRef("pk"), owner=player_id)))
    own = contests.filter(is_hosting | is_invited | Q(has_entered=True))
    return own.order_by("state", "has_entered", "closes_at", "pk")[:_MOST_CONTESTS]
