from collections.abc import Iterator

from arena_site.contests.management.commands import simulate
from arena_site.news.from_hours import tell_of_hours
from combat.models import Hour


class Command(simulate.Command):
    def play(self, count: int, seed: int, entries_per_day: int) -> Iterator[Hour]:
        for hour in super().play(count, seed, entries_per_day):
            tell_of_hours()
            yield hour
