import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import connection

from arena_site.backups.before_migrating import leftover_tables
from arena_site.backups.dump_and_restore import BackupError, back_up
from arena_site.common.commands import FOR_READING, DatabaseCommand
from combat.models import Hour


class Command(DatabaseCommand):
    requires_system_checks = FOR_READING
    help = "Writes the whole database to a new file. The game may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        # An out-of-date database will do: just before migrating is when a backup is most wanted.
        if Hour._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no arena here to back up. Check ARENA_DATA_DIR or DATABASE_URL.")
        try:
            if path.exists():
                raise CommandError(f"{path} exists already. Give the name of a new file.")
            back_up(path, leaving_out=leftover_tables())
        except OSError as error:
            raise CommandError(f"{path} cannot be written: {error.strerror}.") from None
        except (BackupError, sqlite3.Error) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(f"Backed up to {path}")
