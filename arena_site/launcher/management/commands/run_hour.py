from typing import Any

from django.core.management.base import CommandError

from arena_site.backups.daily import daily_backup
from arena_site.backups.lost_database import refuse_an_empty_arena
from arena_site.common.commands import DatabaseCommand
from arena_site.common.process_locks import arena_running
from arena_site.hourly.models import Arena
from arena_site.hourly.running.runner import summary
from arena_site.launcher.tick import tick
from combat.models import Hour


class Command(DatabaseCommand):
    help = "Does what a tick does: any hour that is due, then the news, the contests, the housekeeping and the backup."

    def handle(self, *args: Any, **options: Any) -> None:
        hours: list[Hour] = []
        with arena_running():
            refuse_an_empty_arena()
            self.require_migrated()
            failures = tick(hours.append)
            daily_backup.wait()
        for hour in hours:
            self.stdout.write(summary(hour))
        if failures:
            raise CommandError("\n".join(map(str, failures))) from failures[0].error
        if not hours:
            self.stdout.write("The arena is paused." if Arena.is_paused() else "No hour is due.")
