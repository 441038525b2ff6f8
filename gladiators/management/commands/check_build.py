import json
from typing import Any

from django.core.management.base import CommandParser

from arena_site.common.commands import FileCommand
from gladiators.arguments import BUILD_HELP, build_from_path
from gladiators.rules.costs import BUDGET, points


class Command(FileCommand):
    help = "Says whether a build file is legal, and what it costs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=BUILD_HELP)
        parser.add_argument("--json", action="store_true", help="print the points and the build as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        build = build_from_path(options["file"], to_save=True)
        if options["json"]:
            self.stdout.write(json.dumps({"points": points(build), "build": build.to_data()}))
        else:
            self.stdout.write(f"{build.name} is legal, and costs {points(build)} of {BUDGET} points.")
