"""Opens each day's gauntlet. Any number of workers may run this, and may be killed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from random import Random

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from arena_site.contests.lifecycle import new_secret
from arena_site.contests.rules.days import Day
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.drawing import DAYS_OF_GHOSTS, PastRun, draw_day
from arena_site.hourly.models import Arena


def open_the_day(now: datetime | None = None, rng: Random | None = None) -> Iterator[None]:
    """It pauses outside any transaction. Only a simulation passes `rng`, which the day's secret then comes from."""
    now = now or timezone.now()
    last = Gauntlet.objects.defer("track_data").order_by("pk").last()
    if (last and last.is_open(now)) or Arena.is_paused():
        return
    day = Day.at(now, settings.ARENA_HOUR_SECONDS)
    drawn = yield from draw_day(Random(new_secret(rng)), _past_runs(day))
    if Arena.is_paused():
        return
    with suppress(IntegrityError), transaction.atomic():  # Another worker may have opened the day.
        Gauntlet.objects.create(
            number=last.number + 1 if last else 1,
            day=day.number,
            starts_at=max(day.starts_at, last.ends_at) if last else day.starts_at,
            ends_at=day.ends_at,
            track_data=drawn.track.to_data(),
            par=drawn.par,
            par_choices=drawn.par_choices,
        )


def _past_runs(day: Day) -> list[PastRun]:
    since = day.starts_at - DAYS_OF_GHOSTS * (day.ends_at - day.starts_at)
    tracks = {each.pk: each.track for each in Gauntlet.objects.filter(ends_at__gt=since)}
    runs = Run.objects.filter(gauntlet__in=tracks, finished_at__isnull=False, owner__is_active=True).order_by("pk")
    return [
        PastRun(run.owner_id, run.name, tracks[run.gauntlet_id], run.choices)
        for run in runs
        if run.owner_id and run.gauntlet_id
    ]
