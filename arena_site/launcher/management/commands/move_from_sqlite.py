import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from arena_site.accounts.models import Player
from arena_site.common.commands import DatabaseCommand
from arena_site.launcher.sqlite_to_postgres import CannotMove, copy_from_sqlite
from combat.models import Hour


class Command(DatabaseCommand):
    help = "Copies an arena from its SQLite file, or a backup of it, into the empty database at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database that the arena is to move to.")
        call_command("migrate", verbosity=0)
        if Hour.objects.exists() or Player.objects.exists():
            raise CommandError("There is an arena at DATABASE_URL already. Give an empty database.")
        try:
            count = copy_from_sqlite(path)
        except sqlite3.Error as error:
            raise CommandError(f"Nothing was moved. {path} cannot be read as an arena: {error}.") from None
        except CannotMove as error:
            raise CommandError(f"Nothing was moved. {error}") from None
        self.stdout.write(f"Copied {count:,} rows, and left {path} as it was. Run `audit` to check them.")
