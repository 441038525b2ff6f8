"""When the coming bouts are, by the clock. Missed hours count too, so this cannot be stored."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from arena_site.common import clock
from combat.hour_terms import terms_after
from combat.models import Hour
from combat.rules.nights import HOURS_OF_NOTICE, Nights
from combat.rules.versions import Rules
from titles.rules.classes import WeightClass
from titles.rules.timing import hours_to_title_fight


@dataclass(frozen=True, slots=True)
class Schedule:
    """The times that follow from the first hour that is still to finish."""

    rules: Rules
    hour: int
    starts_at: datetime
    night_at: datetime
    """When the next fight night starts, if the rules have them."""

    @classmethod
    def after(cls, last: Hour | None) -> "Schedule":
        """Returns the schedule that follows the last finished hour."""
        terms, start = terms_after(last), clock.hour_start(timezone.now())
        if last:
            start = max(start, clock.next_hour_start(last.starts_at))
        night_at = Nights(terms.night_setting, clock.hour_length()).next_held(start, last.starts_at if last else None)
        return cls(terms.rules, last.elapsed_at(start) if last else 0, start, night_at)

    @classmethod
    def load(cls) -> "Schedule":
        return cls.after(Hour.objects.filter(finished=True).order_by("-number").first())

    @property
    def hours_to_night(self) -> int:
        return (self.night_at - self.starts_at) // clock.hour_length()

    @property
    def is_lineup_out(self) -> bool:
        """Whether the next night is so near that players have been told its line-up."""
        return self.hours_to_night < HOURS_OF_NOTICE

    def start_of(self, hour: int) -> datetime:
        """Returns when a game hour starts, or when the coming one does if that hour has passed."""
        return self.starts_at + max(hour - self.hour, 0) * clock.hour_length()

    def title_fight_at(self, weight_class: WeightClass, dispute_first: bool = False) -> datetime:
        if self.rules.fight_nights:
            return self.night_at
        return self.start_of(self.hour + hours_to_title_fight(weight_class, self.hour, self.rules, dispute_first))
