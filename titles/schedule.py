"""When bouts come, by the clock. Hours that are missed count too, so this cannot be stored."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from arena_site.common import clock
from combat.models import Hour
from combat.rules.versions import Rules
from combat.terms import terms_after
from titles.rules.classes import WeightClass
from titles.rules.main_events import hours_to_title_fight


@dataclass(frozen=True, slots=True)
class Schedule:
    """Of the first hour that is still to finish."""

    rules: Rules
    hour: int
    starts_at: datetime

    @classmethod
    def after(cls, last: Hour | None) -> "Schedule":
        """`last` is the last finished hour."""
        start = clock.hour_start(timezone.now())
        if last:
            start = max(start, clock.next_hour_start(last.starts_at))
        return cls(terms_after(last).rules, last.elapsed_at(start) if last else 0, start)

    @classmethod
    def load(cls) -> "Schedule":
        return cls.after(Hour.objects.filter(finished=True).order_by("-number").first())

    def title_fight_at(self, weight_class: WeightClass, dispute_first: bool = False) -> datetime:
        hours = hours_to_title_fight(weight_class, self.hour, self.rules, dispute_first)
        return self.starts_at + hours * clock.hour_length()
