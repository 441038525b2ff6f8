"""Which hours are fight nights."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

HOURS_A_DAY = 24
USUAL_HOUR = 19
HOURS_OF_NOTICE = 4
"""A fight night's line-up is told this long before. Any earlier, it would change too often to be news."""
FEWEST_ON_SHOW = 3
"""A night with fewer bouts is filled up to this many with replays."""

_EPOCH = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True, slots=True)
class Nights:
    hour_of_the_day: int
    """The hour is a game hour, and days are counted from the Unix epoch."""
    hour_length: timedelta

    def first_after(self, moment: datetime) -> datetime:
        first, day = _EPOCH + self.hour_of_the_day * self.hour_length, HOURS_A_DAY * self.hour_length
        return first + ((moment - first) // day + 1) * day

    def next_held(self, start: datetime, last_start: datetime | None) -> datetime:
        """Returns the next night, given when the coming hour and the last one start. A missed night is held at once."""
        return max(self.first_after(last_start or start - self.hour_length), start)
