"""Base classes for commands, which fail with one clear message and no traceback."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from arena_site.common.text import one_line

FOR_READING = ["arena_reading"]
"""The tag of the only checks that a command needs if it writes nothing, so that a read-only data folder will do."""


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise ArgumentTypeError(f'"{text}" is not a whole number from {lowest} to {highest}')
        return int(text)

    return parse


def pending_migrations() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(migration) for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


class ArenaCommand(BaseCommand):
    """A command whose help leaves out Django's own options."""

    suppressed_base_arguments = {"--version", "--verbosity", "--settings", "--pythonpath", "--traceback"}
    suppressed_base_arguments |= {"--no-color", "--force-color", "--skip-checks"}


class FileCommand(ArenaCommand):
    """A command that needs neither the database nor the data folder."""

    requires_system_checks: list[str] = []


class DatabaseCommand(ArenaCommand):
    """A command that reports a database error in one line."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Error as error:
            reason = one_line(error)
            raise CommandError(f"The database cannot be used: {reason} (see DATABASE_URL, ARENA_DATA_DIR)") from error

    def require_migrated(self) -> None:
        if pending_migrations():
            raise CommandError("The database is not set up, or is out of date. Run `migrate` or `serve` first.")
