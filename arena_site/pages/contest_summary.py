"""How a player stands in the day's contests. It takes two queries."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, Func, OuterRef, Q, QuerySet
from django.utils import timezone

from arena_site.clubs.models import Membership
from arena_site.common.database import count_of
from arena_site.contests.models import Answer, Contest, Entry, Puzzle, State
from arena_site.contests.rules.formats import Format

_MOST_CONTESTS = 6
_LATELY = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class ContestSummary:
    puzzle: Puzzle
    """The latest puzzle, loaded with its cup."""
    score: int | None
    stars: int
    streak: int
    has_entered: bool
    entry_count: int
    others_play_the_cup: bool
    """Whether another player has entered a daily cup in the last week."""
    last_cup_id: int | None
    """The id of yesterday's daily cup, if the player is in its draw."""
    duels_to_answer: int
    first_duel_expires_at: datetime | None
    duels_to_watch: int
    cups_to_watch: int
    """How many cups and leagues have a match of theirs that they have not watched."""
    latest_to_watch: int | None
    """The id of the latest of those cups and leagues."""
    hosted: list[Contest]
    """The unfinished contests that they host or have entered, and those of their clubs that they can still enter."""

    @property
    def to_enter(self) -> list[Contest]:
        rows: list[Any] = self.hosted
        has_room = (each for each in rows if each.entry_count < each.most_entries)
        return [each for each in has_room if each.takes_entries() and not each.has_entered]


def contest_summary(player_id: int) -> ContestSummary | None:
    """Returns None before the first puzzle. A visitor, whose id is 0, gets only the day's puzzle and cup."""
    now = timezone.now()
    for row in _latest_puzzle(player_id, now):
        return ContestSummary(
            puzzle=row,
            score=row.score,
            stars=row.stars or 0,
            streak=row.streak or row.streak_before or 0,
            has_entered=row.has_entered,
            entry_count=row.entry_count,
            others_play_the_cup=row.others_play_the_cup,
            last_cup_id=row.last_cup_id,
            duels_to_answer=row.duels_to_answer,
            first_duel_expires_at=row.first_duel_expires_at,
            duels_to_watch=row.duels_to_watch,
            cups_to_watch=row.cups_to_watch,
            latest_to_watch=row.latest_to_watch,
            hosted=list(_own_contests(player_id, now)) if player_id else [],
        )
    return None


def _latest_puzzle(player_id: int, now: datetime) -> QuerySet[Any]:
    answers, own = Answer.objects.filter(owner=player_id), Entry.objects.filter(owner=player_id)
    today = answers.filter(puzzle=OuterRef("pk"))
    challenges = Contest.objects.taking_entries(now).filter(opponent=player_id)
    unwatched = Entry.objects.unwatched_by(player_id)
    unwatched_cups = unwatched.exclude(contest__kind=Format.DUEL)
    cups_lately = Puzzle.objects.filter(ends_at__gt=now - _LATELY).values("cup")
    of_others = Entry.objects.filter(contest__in=cups_lately, owner__isnull=False).exclude(owner=player_id)
    puzzles = Puzzle.objects.select_related("cup").annotate(
        score=today.values("score"),
        stars=today.values("stars"),
        streak=today.values("streak"),
        streak_before=answers.streak_brought_to(OuterRef("pk"), OuterRef("carries_from")),
        has_entered=Exists(own.filter(contest=OuterRef("cup"))),
        entry_count=count_of(Entry.objects.filter(contest=OuterRef("cup"))),
        others_play_the_cup=Exists(of_others),
        last_cup_id=own.revealed().filter(contest__puzzle=OuterRef("pk") - 1).values("contest"),
        duels_to_answer=count_of(challenges),
        first_duel_expires_at=challenges.order_by("closes_at").values("closes_at")[:1],
        duels_to_watch=count_of(unwatched.filter(contest__kind=Format.DUEL)),
        cups_to_watch=count_of(unwatched_cups),
        # Asked for the first in an order, PostgreSQL would walk back through every contest.
        latest_to_watch=unwatched_cups.order_by().values(latest=Func("contest", function="MAX")),
    )
    return puzzles.order_by("-pk")[:1]


def _own_contests(player_id: int, now: datetime) -> QuerySet[Any]:
    """Selects the player's hosted contests, with those that they have not entered first."""
    in_its_club = Exists(Membership.objects.filter(club=OuterRef("club"), player=player_id))
    is_invited = Q(state=State.OPEN, closes_at__gt=now) & in_its_club
    is_hosting = Q(host=player_id) & (Q(club=None) | in_its_club)
    contests = Contest.objects.hosted().unfinished().with_entry_count()
    contests = contests.annotate(has_entered=Exists(Entry.objects.filter(contest=OuterRef("pk"), owner=player_id)))
    own = contests.filter(is_hosting | is_invited | Q(has_entered=True))
    return own.order_by("state", "has_entered", "closes_at", "pk")[:_MOST_CONTESTS]
