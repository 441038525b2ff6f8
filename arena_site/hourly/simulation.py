"""Plays past hours through the real services, with made-up players."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from random import Random

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.common.database import without_waiting_for_disk
from arena_site.hourly.ordering import OrderRefused, place_order
from arena_site.hourly.rules import hunters
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running.runner import run_due_hours
from combat.models import Hour
from gladiators.models import Gladiator
from gladiators.rules.styles import generate_build

_HOURS_A_DAY = 24
_HUNTERS_EFFORT = hunters.EFFORT // 4
_STABLE_SIZES = (2, 6)
# Chances for each entry made, so that a busier arena has more of every order.
_WITHDRAWALS = 0.15
_DECLINES = 0.25
_CHANGES_OF_MIND = 0.08


def simulate(hours: int, seed: int, entries_per_day: int) -> Iterator[Hour]:
    """Ends with the hour before the current one, which is left for the real arena."""
    rng = Random(seed)
    crowd = _Crowd(rng)
    first = clock.hour_start(timezone.now()) - hours * clock.hour_length()
    with without_waiting_for_disk():  # made-up history can be made again
        for index in range(hours):
            start = first + index * clock.hour_length()
            entries = (index + 1) * entries_per_day // _HOURS_A_DAY - index * entries_per_day // _HOURS_A_DAY
            for _ in range(entries):
                crowd.act(start - clock.hour_length() / 2)
            yield from run_due_hours(start, secret=rng.randbytes(32).hex(), effort=_HUNTERS_EFFORT)


class _Crowd:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.places: list[Player] = []
        self.gladiators: list[Gladiator] = []
        self.players = 0

    def act(self, now: datetime) -> None:
        rng = self.rng
        for chance, instruction in (
            (_WITHDRAWALS, Instruction.WITHDRAW),
            (_DECLINES, Instruction.DECLINE_SHOTS),
            (_CHANGES_OF_MIND, Instruction.TAKE_SHOTS),
        ):
            if self.gladiators and rng.random() < chance:
                with suppress(OrderRefused):  # it has withdrawn already
                    place_order(rng.choice(self.gladiators), instruction, now)
        build = generate_build(rng, names_taken={each.name for each in self.gladiators[-200:]})
        self.gladiators.append(Gladiator.objects.create(owner=self._owner(), **Gladiator.fields_for(build)))
        place_order(self.gladiators[-1], Instruction.ENTER, now)

    def _owner(self) -> Player:
        """A few players are filling their stables at any one time."""
        while len(self.places) < 8:
            self.players += 1
            player = Player.objects.create(username=f"simulated-{self.players}", password=make_password(None))
            self.places += [player] * self.rng.randint(*_STABLE_SIZES)
        return self.places.pop(self.rng.randrange(len(self.places)))
