"""Repairs the dates of contests and season points after the clock has run ahead."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from arena_site.clubs.models import Club
from arena_site.common import clock
from arena_site.contests import season_scoring
from arena_site.contests.models import (
    Answer,
    Award,
    Contest,
    ContestReport,
    CountedHours,
    Entry,
    Puzzle,
    SeasonLine,
    SeasonWinner,
    State,
    StoredTie,
)
from arena_site.contests.rules.limits import HOURS_BETWEEN_CLUB_LEAGUES, MOST_HOURS_AHEAD
from arena_site.contests.rules.seasons import FEATS_OF_AN_HOUR, Feat
from combat.models import Hour
from combat.rules.career import month_of


def cups_of_days_to_come(now: datetime) -> QuerySet[Contest]:
    return Contest.objects.filter(puzzle__starts_at__gt=now)


def drop_days_to_come(now: datetime) -> int:
    """Deletes future puzzles and cups, whose twists follow from their dates. Returns how many days there were."""
    cups = list(cups_of_days_to_come(now).values_list("pk", flat=True))
    puzzles = Puzzle.objects.filter(cup__in=cups)
    of_puzzles = Q(feat=Feat.PUZZLE, source__in=puzzles.values("pk"))
    Award.objects.filter(of_puzzles | Q(feat__in=(Feat.TIE, Feat.CUP), source__in=cups)).delete()
    Answer.objects.filter(puzzle__in=puzzles).delete()
    puzzles.delete()
    Contest.objects.filter(pk__in=cups).update(winner=None)
    for model in StoredTie, ContestReport, Entry:
        model.objects.filter(contest__in=cups).delete()
    Contest.objects.filter(pk__in=cups).delete()
    return len(cups)


def redate_contests(now: datetime, moved: Mapping[datetime, Hour]) -> None:
    """Corrects the future dates of contests, entries and season points.

    `moved` maps each redated hour's former start time to that hour.
    """
    hour, own = clock.hour_start(now), Contest.objects.filter(daily=False)
    own.filter(closes_at__gt=now).exclude(state=State.OPEN).update(closes_at=hour)
    Entry.objects.filter(last_fought_at__gt=now).update(last_fought_at=now)
    bring_back_far_dates(now)
    _redate_points(now, moved)


def bring_back_far_dates(now: datetime, leeway: timedelta = timedelta(0)) -> None:
    """Brings back the dates that players set while the clock was ahead, whether or not any hour ran."""
    latest = clock.hour_start(now) + MOST_HOURS_AHEAD * clock.hour_length()
    if (far := Contest.objects.filter(state=State.OPEN, daily=False, closes_at__gt=latest + leeway)).exists():
        far.update(closes_at=latest)
    latest = clock.hour_start(now) + HOURS_BETWEEN_CLUB_LEAGUES * clock.hour_length()
    if (clubs := Club.objects.filter(next_league_at__gt=latest + leeway)).exists():
        clubs.update(next_league_at=latest)


def _redate_points(now: datetime, moved: Mapping[datetime, Hour]) -> None:
    """The hours' points are counted again, since those for title fights have a limit for each day."""
    Award.objects.filter(feat__in=FEATS_OF_AN_HOUR, earned_at__gt=now).delete()
    month = month_of(now)
    for was, hour in moved.items():
        month = min(month, hour.when.month)
        Award.objects.filter(earned_at=was).update(earned_at=hour.starts_at, month=hour.when.month)
        CountedHours.objects.filter(through__gte=hour.number).update(through=hour.number - 1)
        CountedHours.objects.filter(after__gte=hour.number).update(after=hour.number - 1)
    SeasonWinner.objects.filter(month__gte=month).delete()
    SeasonLine.objects.filter(month__gte=month).delete()
    SeasonLine.objects.bulk_create(season_scoring.lines_from(Award.objects.filter(month__gte=month)))
