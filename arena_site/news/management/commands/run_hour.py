from typing import Any

from arena_site.contests.management.commands import run_hour
from arena_site.news.from_hours import tell_of_hours


class Command(run_hour.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        tell_of_hours()
