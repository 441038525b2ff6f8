"""The season as a club's page shows it: its members' own table, and their podium once a month has ended."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Exists
from django.http import Http404, HttpRequest
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.contests.models import Entry, SeasonLine
from arena_site.contests.month_summary import is_a_month
from arena_site.contests.rules.seasons import PODIUM_PLACES, days_left, month_before
from arena_site.hourly.status import status_of
from combat.rules.career import first_day_of, month_of


@dataclass(frozen=True, slots=True)
class ClubSeason:
    month: int
    table: list[tuple[Player, int]]
    """The members with their points, best first. A month that has ended leaves out those who took no part."""
    days_left: int | None
    """It is None for a month that has ended."""
    earlier_month: int | None
    """The month before, if a member earned points in it."""
    waits_for_a_cup: bool
    waits_for_the_night: bool

    @classmethod
    def load(cls, request: HttpRequest, members: list[Player]) -> "ClubSeason":
        now, arena = timezone.now(), status_of(request)
        month = params.number(request.GET, "month") or month_of(now)
        if not is_a_month(month):
            raise Http404
        is_current, earlier = month == month_of(now), month_before(month)
        cup_to_watch = Exists(Entry.objects.unwatched_by(request.user.pk or 0).filter(contest__daily=True))
        rows = SeasonLine.objects.filter(month__in=(month, earlier), player__in=members).ranked()
        lines: list[Any] = list(rows.annotate(has_a_cup_to_watch=cup_to_watch))
        unplaced = {member.pk: member for member in members}
        placed = [(unplaced.pop(line.player_id), line.total) for line in lines if line.month == month]
        return cls(
            month=month,
            table=[*placed, *((member, 0) for member in unplaced.values() if is_current)],
            days_left=days_left(now) if is_current else None,
            earlier_month=earlier if any(line.month == earlier for line in lines) else None,
            waits_for_a_cup=is_current and not arena.shows_anyway and any(line.has_a_cup_to_watch for line in lines),
            waits_for_the_night=arena.hidden.counts_in(month),
        )

    @property
    def first_day(self) -> date:
        return first_day_of(self.month)

    @property
    def podium(self) -> list[tuple[Player, int]]:
        return [] if self.days_left else [(member, points) for member, points in self.table[:PODIUM_PLACES] if points]
