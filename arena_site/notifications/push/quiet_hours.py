"""The quiet hours and the daily limit of push messages. Every time here is in the device's own time zone."""

from datetime import datetime, time, timedelta

MOST_A_DAY = 6
BEDTIME, MORNING = time(22), time(8)

_BEFORE_BED = timedelta(hours=1)


def is_night(moment: datetime) -> bool:
    return not MORNING <= moment.time() < BEDTIME


def next_time(clock: time, after: datetime) -> datetime:
    today = datetime.combine(after.date(), clock, after.tzinfo)
    return today if today > after else today + timedelta(days=1)


def last_chance(wanted: datetime) -> datetime:
    """A warning that would come at night comes the evening before."""
    return next_time(BEDTIME, wanted - timedelta(days=1)) - _BEFORE_BED if is_night(wanted) else wanted
