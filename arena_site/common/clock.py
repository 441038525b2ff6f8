"""The game clock: hours of ARENA_HOUR_SECONDS, counted from the Unix epoch."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _

LONGEST_TICK_GAP = timedelta(seconds=55)

_EPOCH = datetime.fromtimestamp(0, UTC)


def hour_length() -> timedelta:
    return timedelta(seconds=settings.ARENA_HOUR_SECONDS)


def hour_start(moment: datetime) -> datetime:
    return _EPOCH + (moment - _EPOCH) // hour_length() * hour_length()


def next_hour_start(moment: datetime) -> datetime:
    return hour_start(moment) + hour_length()


def format_utc(moment: datetime) -> str:
    """Writes a date and time in the reader's language. It has seconds only in an arena whose hours need them."""
    pattern = "DATETIME_WITH_SECONDS_FORMAT" if settings.ARENA_HOUR_SECONDS % 60 else "DATETIME_FORMAT"
    return _("%(time)s UTC") % {"time": date_format(moment.astimezone(UTC), pattern)}
