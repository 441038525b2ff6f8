from typing import Any

from django.core.management.base import CommandError

from arena_site.common.commands import DatabaseCommand
from arena_site.hourly.models import Arena
from arena_site.hourly.running.runner import HourFailed, run_due_hours, summary
from combat.rules.versions import UnknownVersion


class Command(DatabaseCommand):
    help = "Finishes any interrupted hour, then runs the current one if it is still to do."

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        try:
            hours = run_due_hours()
        except HourFailed as error:
            raise CommandError(error) from error
        except UnknownVersion as error:
            raise CommandError(f"No hour was run. {error}") from error
        for hour in hours:
            self.stdout.write(summary(hour))
        if not hours:
            self.stdout.write("The arena is paused." if Arena.is_paused() else "No hour is due.")
