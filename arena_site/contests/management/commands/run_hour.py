from typing import Any

from arena_site.contests.following import follow_hours
from arena_site.hourly.management.commands import run_hour


class Command(run_hour.Command):
    help = f"{run_hour.Command.help} Contests follow."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        follow_hours()
