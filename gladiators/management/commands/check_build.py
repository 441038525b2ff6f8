"""The `check_build` command, which validates a build file."""

import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from arena_site.common.commands import FileCommand
from gladiators.command_arguments import BUILD_HELP, build_from_path
from gladiators.rules.costs import points
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twists import OPEN, TWISTS
from gladiators.rules.validation import validate


class Command(FileCommand):
    help = "Says whether a build file is legal, and what it costs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help=BUILD_HELP)
        parser.add_argument("--twist", choices=TWISTS, default=OPEN.key, help="also check a contest's twist")
        parser.add_argument("--json", action="store_true", help="print the points and the build as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        build = build_from_path(options["file"], to_save=True)
        twist = TWISTS[options.get("twist", OPEN.key)]
        try:
            validate(build.to_data(), twist=twist)
        except InvalidBuild as error:
            raise CommandError(f"{options['file']} breaks the twist {twist.name}. {error}") from None
        if options["json"]:
            self.stdout.write(json.dumps({"points": points(build), "build": build.to_data()}))
        else:
            under = "" if twist is OPEN else f" under {twist.name}"
            self.stdout.write(f"{build.name} is legal{under}, and costs {points(build)} of {twist.budget} points.")
