import sqlite3
import time
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from arena_site.accounts.models import Player
from arena_site.common.commands import DatabaseCommand
from arena_site.hourly.models import Arena
from arena_site.launcher.backups.copying import BackupError, restore
from combat.models import Hour


class Command(DatabaseCommand):
    help = "Puts back the database as `backup` wrote it. The game may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard the arena that is here now")

    def handle(self, *args: Any, **options: Any) -> None:
        path, tables = options["file"], connection.introspection.table_names()
        in_use = any(model._meta.db_table in tables and model._default_manager.exists() for model in (Hour, Player))
        if in_use and not options["replace"]:
            raise CommandError("This arena is not empty. Add --replace to discard all that is in it.")
        try:
            restore(path)
        except OSError as error:
            raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
        except (BackupError, sqlite3.Error) as error:
            raise CommandError(error) from None
        call_command("migrate", verbosity=0)
        # Editions after the backup's have been used already, and their pages may still be cached.
        Arena.objects.update(edition=time.time_ns() // 1_000_000, backup_fault="", backup_failed_at=None)
        if (last := Hour.objects.last()) and Arena.is_too_long_after(last) and not Arena.is_paused():
            Arena.resume()  # it is the backup that is old, not the clock that is wrong
        self.stdout.write(f"Restored from {path}. Run `audit` to check it.")
