from collections.abc import Iterator

from arena_site.contests.simulation import with_contests
from arena_site.hourly.management.commands import simulate
from combat.models import Hour


class Command(simulate.Command):
    def play(self, count: int, seed: int, entries_per_day: int) -> Iterator[Hour]:
        return with_contests(super().play(count, seed, entries_per_day), seed)
