"""Plays past hours through the real services, with made-up players."""

from collections.abc import Iterator

from django.utils import timezone

from arena_site.common import clock
from arena_site.common.database import asynchronous_commits
from arena_site.hourly.rules import hunters
from arena_site.hourly.running.runner import run_due_hours
from arena_site.hourly.simulated_players import SimulatedPlayers
from combat.models import Hour
from combat.rules.nights import HOURS_A_DAY

_HUNTERS_EFFORT = hunters.EFFORT // 4


def simulate(hours: int, crowd: SimulatedPlayers, entries_per_day: int) -> Iterator[Hour]:
    """Plays this many hours, ending with the one before the current hour, which is left for the real arena."""
    first = clock.hour_start(timezone.now()) - hours * clock.hour_length()
    with asynchronous_commits():  # made-up history can be made again
        for index in range(hours):
            start = first + index * clock.hour_length()
            entries = (index + 1) * entries_per_day // HOURS_A_DAY - index * entries_per_day // HOURS_A_DAY
            for _ in range(entries):
                crowd.act(start - clock.hour_length() / 2)
            yield from run_due_hours(start, secret=crowd.rng.randbytes(32).hex(), effort=_HUNTERS_EFFORT)
