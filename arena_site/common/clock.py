"""The game clock: hours of ARENA_HOUR_SECONDS, counted from the Unix epoch."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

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
    # Translators: This and the next are in the letters of Django's `date` filter: day, month, year, hour and minute.
    to_the_minute, to_the_second = pgettext("date format", "j M Y, H:i"), pgettext("date format", "j M Y, H:i:s")
    pattern = to_the_second if settings.ARENA_HOUR_SECONDS % 60 else to_the_minute
    return _("%(time)s UTC") % {"time": date_format(moment.astimezone(UTC), pattern)}
