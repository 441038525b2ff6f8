"""The base of the commands that take two build files."""

from typing import Any

from django.core.management.base import CommandParser

from arena_site.common.commands import FileCommand, whole_number
from combat.rules.mechanics import MOST_LUCK
from gladiators.command_arguments import BUILD_HELP, build_from_path
from gladiators.rules.build import Build


class TwoBuildCommand(FileCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", metavar="A", help=BUILD_HELP)
        parser.add_argument("second", metavar="B", help=BUILD_HELP)
        dice = whole_number(0, MOST_LUCK)
        parser.add_argument("--luck", nargs=2, type=dice, default=(0, 0), metavar=("X", "Y"), help="Luck dice")
        parser.add_argument("--bout", action="store_true", help="with championship rounds, as in a title fight")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def pairing(self, options: dict[str, Any]) -> tuple[tuple[Build, Build], tuple[int, int]]:
        first = build_from_path(options["first"])
        second = first if options["second"] == options["first"] else build_from_path(options["second"])
        return (first, second), (options["luck"][0], options["luck"][1])
