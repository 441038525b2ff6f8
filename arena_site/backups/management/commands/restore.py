import sqlite3
import time
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate

from arena_site.backups.arena_identity import is_empty
from arena_site.backups.before_migrating import drop_leftover_tables
from arena_site.backups.dump_and_restore import BackupError, restore
from arena_site.common.commands import DatabaseCommand
from arena_site.common.process_locks import arena_stopped
from arena_site.hourly.models import Arena
from combat.models import Hour


class Command(DatabaseCommand):
    help = "Puts back the database as `backup` wrote it. The arena must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard the arena that is here now")

    def handle(self, *args: Any, **options: Any) -> None:
        with arena_stopped():
            self._restore(options["file"], options["replace"])

    def _restore(self, path: Path, may_replace: bool) -> None:
        if not (may_replace or is_empty()):
            raise CommandError("This arena is not empty. Add --replace to discard all that is in it.")
        try:
            restore(path)
        except OSError as error:
            raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
        except (BackupError, sqlite3.Error) as error:
            raise CommandError(error) from None
        drop_leftover_tables()
        call_command(migrate.Command(), verbosity=0)  # Django's own, since the file is the backup before this upgrade
        # Editions after the backup's have been used already, and their pages may still be cached.
        Arena.objects.update(edition=time.time_ns() // 1_000_000, backup_fault="", backup_failed_at=None)
        if (last := Hour.objects.last()) and Arena.is_too_long_after(last) and not Arena.is_paused():
            Arena.resume()  # it is the backup that is old, not the clock that is wrong
        self.stdout.write(f"Restored from {path}. Run `audit` to check it.")
