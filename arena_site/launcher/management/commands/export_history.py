import json
from itertools import chain
from typing import Any

from django.core.management.base import CommandParser

from arena_site.common.commands import FOR_READING, DatabaseCommand
from arena_site.common.database import snapshot
from arena_site.contests.export import contest_records
from arena_site.fight_night.export import pick_records
from arena_site.gauntlet.export import gauntlet_records
from arena_site.hourly.export import history_records


class Command(DatabaseCommand):
    requires_system_checks = FOR_READING
    help = "Writes every gladiator that ever entered, then every finished hour, as JSON Lines."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--contests",
            action="store_true",
            help="also every finished contest, private ones too, past puzzle, scored pick and past gauntlet",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        with snapshot():
            extras = chain(contest_records(), pick_records(), gauntlet_records()) if options["contests"] else ()
            for record in chain(history_records(), extras):
                self.stdout.write(json.dumps(record))
