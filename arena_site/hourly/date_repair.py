"""Brings back the hours that a fast clock ran. Their battles stand, and count in the month of the last true hour."""

from datetime import datetime, timedelta

from django.db import transaction

from arena_site.common import clock
from arena_site.hourly.audit.replay import HistoryReplay
from arena_site.hourly.last_night import note_the_night
from arena_site.hourly.models import Arena, HourBoard, MonthWinner, Order
from arena_site.hourly.running.last_step import Closing
from arena_site.hourly.running.loading import load_roster
from combat.models import Hour, Record

_MONTH_FIELDS = ("month", "month_wins", "month_losses", "month_draws")


def redate_hours(now: datetime) -> list[Hour]:
    """Dates the hours that lie in the future a millisecond apart, just after the start of the last true one."""
    last = Hour.objects.filter(starts_at__lte=now).last()
    start = last.starts_at if last else clock.hour_start(now) - clock.hour_length()
    hours = list(Hour.objects.filter(starts_at__gt=now).order_by("number"))
    for place, hour in enumerate(hours, 1):
        hour.starts_at, hour.is_redated = start + timedelta(milliseconds=place), True
        hour.rules_changed_at = last.rules_changed_by(hour.starts_at, hour.rules_version) if last else None
        hour.save(update_fields=["starts_at", "is_redated", "rules_changed_at"])
        if hour.fight_night:
            note_the_night(hour, hour.finished)
        last = hour
    Order.objects.filter(placed_at__gt=now).update(placed_at=start)
    return hours


def recount_the_month() -> None:
    """Works out the month's records again.

    It replays all history, so nothing else may be running, and it is safe to repeat.
    """
    last, replay = Hour.objects.latest("number"), HistoryReplay()
    for hour in Hour.objects.order_by("number").iterator(200):
        orders_before = replay.boards.subjects
        for _difference in replay.play(hour):  # the month's figures are expected to differ
            pass
    entrants = replay.roster.entrants | replay.withdrawn
    with transaction.atomic():
        for pk in list(Record.objects.filter(month__gt=last.when.month).values_list("pk", flat=True)):
            Record.objects.filter(pk=pk).update(**{name: getattr(entrants[pk].career, name) for name in _MONTH_FIELDS})
        MonthWinner.objects.filter(month__gt=last.when.month).delete()
        if HourBoard.objects.filter(hour=last).delete()[0]:
            Closing(last, load_roster(last)[0], orders_before).save()
        Arena.new_edition()
