"""The game clock: hours of ARENA_HOUR_SECONDS, counted from the Unix epoch."""

from datetime import UTC, datetime, timedelta

from django.conf import settings

LONGEST_TICK_GAP = timedelta(seconds=55)

_EPOCH = datetime.fromtimestamp(0, UTC)


def hour_length() -> timedelta:
    return timedelta(seconds=settings.ARENA_HOUR_SECONDS)


def hour_start(moment: datetime) -> datetime:
    return _EPOCH + (moment - _EPOCH) // hour_length() * hour_length()


def next_hour_start(moment: datetime) -> datetime:
    return hour_start(moment) + hour_length()


def utc_words(moment: datetime) -> str:
    moment = moment.astimezone(UTC)
    seconds = f":{moment:%S}" if settings.ARENA_HOUR_SECONDS % 60 else ""
    return f"{moment.day} {moment:%b %Y, %H:%M}{seconds} UTC"
