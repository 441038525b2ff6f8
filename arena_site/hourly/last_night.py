"""The last fight night in brief, and what of it is hidden from a reader who has still to watch it.

The brief is kept in the arena's row, which every page reads anyway, so hiding costs no query.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, F, Q, When
from django.urls import reverse

from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.hourly.models import Arena
from combat.models import Battle, Hour
from combat.rules.career import month_of
from combat.rules.meetings import Kind
from combat.rules.nights import HOURS_A_DAY
from gladiators.models import Gladiator
from titles.schedule import Schedule

HOURS_ON_SHOW = 6
"""For this long after a night, it is offered even to a reader from whom nothing is hidden."""


class Bout(NamedTuple):
    battle: int
    slot: int
    first: int
    second: int
    first_owner: int | None
    second_owner: int | None


@dataclass(frozen=True, slots=True)
class LastNight:
    number: int
    starts_at: datetime
    is_over: bool
    bouts: list[Bout]
    """It is empty until the night is over."""
    has_replays: bool

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "LastNight":
        bouts = [Bout._make(each) for each in data["bouts"]]
        return cls(
            data["number"], datetime.fromisoformat(data["starts_at"]), data["is_over"], bouts, data["has_replays"]
        )

    @property
    def has_a_show(self) -> bool:
        return bool(self.bouts) or self.has_replays

    def is_on_show(self, schedule: Schedule) -> bool:
        return self.has_a_show and 0 <= (schedule.starts_at - self.starts_at) / clock.hour_length() <= HOURS_ON_SHOW

    def is_still_news(self, schedule: Schedule) -> bool:
        """Whether it is less than a day old, and the next night's line-up has yet to go out."""
        is_recent = self.starts_at <= schedule.night_at <= self.starts_at + HOURS_A_DAY * clock.hour_length()
        return not self.is_over or (is_recent and not schedule.is_lineup_out)

    def has_been_watched_by(self, player: Player) -> bool:
        return self.is_over and not self.left_to_watch(player)

    def left_to_watch(self, player: Player) -> set[int]:
        """Returns the ids of the bouts that the player has neither watched nor skipped."""
        watched = player.watched_slots if player.watched_night == self.number else 0
        return {bout.battle for bout in self.bouts if not watched >> bout.slot & 1}

    def mark_watched(self, player: Player, battle_id: int | None = None) -> None:
        """Marks one bout or, with none given, them all. Two tabs may do it at once."""
        if slots := sum(1 << bout.slot for bout in self.bouts if battle_id in (None, bout.battle)):
            so_far = When(watched_night=self.number, then=F("watched_slots").bitor(slots))
            marks = {"watched_slots": Case(so_far, default=slots), "watched_night": self.number}
            Player.objects.filter(pk=player.pk).update(**marks)


def note_the_night(hour: Hour, is_over: bool) -> None:
    """Call it after `Arena.new_edition()`, which makes the arena's row if there is none."""
    columns = "pk", "slot", "first", "second", "first__owner", "second__owner"
    bouts = list(hour.battles.exclude(kind=Kind.ORDINARY).order_by("slot").values_list(*columns))
    brief = {"number": hour.number, "starts_at": hour.starts_at.isoformat(), "is_over": is_over, "bouts": bouts}
    Arena.objects.update(last_night=brief | {"has_replays": bool(hour.replays)})


@dataclass(frozen=True, slots=True)
class HiddenNight:
    """What a page must leave out. It is false if that is nothing, and `in` asks it about a gladiator or a battle."""

    night: LastNight | None = None

    @classmethod
    def for_player(cls, player: Player, night: LastNight | None, schedule: Schedule) -> "HiddenNight":
        if night and player.hides_nights and night.is_still_news(schedule) and not night.has_been_watched_by(player):
            return cls(night)
        return cls()

    def __bool__(self) -> bool:
        return self.night is not None

    def __contains__(self, subject: Gladiator | Battle) -> bool:
        """A fighter's later battles are hidden too, since only a beaten champion has ordinary ones."""
        if self.night is None:
            return False
        if isinstance(subject, Battle):
            involved = {subject.first_id, subject.second_id}
            return subject.hour_id >= self.night.number and (not self.night.is_over or bool(involved & self.fighters))
        return not self.night.is_over or subject.pk in self.fighters

    @property
    def url(self) -> str:
        """Leads to where the night can be watched."""
        return (
            reverse("night", args=[self.night.number]) if self.night and self.night.is_over else reverse("fight_night")
        )

    def counts_in(self, month: int) -> bool:
        """Whether the night's points are in this month's season."""
        return self.night is not None and month_of(self.night.starts_at) == month

    @property
    def battles(self) -> list[int]:
        return [bout.battle for bout in self._bouts]

    @property
    def fighters(self) -> set[int]:
        return {pk for bout in self._bouts for pk in (bout.first, bout.second)}

    @property
    def owners(self) -> set[int]:
        return {pk for bout in self._bouts for pk in (bout.first_owner, bout.second_owner) if pk}

    @property
    def appearances(self) -> Q:
        """Matches the appearances to leave out, which are those in the battles that it hides."""
        if self.night and not self.night.is_over:
            return Q(battle__hour__gte=self.night.number)
        of_a_fighter = Q(gladiator__in=self.fighters) | Q(opponent__in=self.fighters)
        return of_a_fighter & Q(battle__gte=min(self.battles, default=0))

    @property
    def _bouts(self) -> list[Bout]:
        return self.night.bouts if self.night else []
