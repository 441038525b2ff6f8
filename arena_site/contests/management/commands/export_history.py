from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from arena_site.contests.history import contest_records
from arena_site.hourly.management.commands import export_history


class Command(export_history.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--contests", action="store_true", help="also every finished contest, private ones too, and past puzzle"
        )

    def records(self, options: dict[str, Any]) -> Iterator[dict[str, Any]]:
        yield from super().records(options)
        if options["contests"]:
            yield from contest_records()
