"""The base of the commands that take two build files."""

from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import CommandError, CommandParser

from arena_site.common.commands import FileCommand, whole_number
from combat.rules.mechanics import MOST_LUCK
from combat.rules.plans import Plan, Plans
from gladiators.command_arguments import BUILD_HELP, build_from_path
from gladiators.rules.build import AttackType, Build


def _plan(text: str) -> Plan:
    strike, _, guard = text.lower().partition("/")
    try:
        return Plan(AttackType(strike.strip()), AttackType(guard.strip()))
    except ValueError:
        raise ArgumentTypeError(f'"{text}" is not STRIKE/GUARD, where each is matter, energy or psi') from None


class TwoBuildCommand(FileCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("first", metavar="A", help=BUILD_HELP)
        parser.add_argument("second", metavar="B", help=BUILD_HELP)
        dice = whole_number(0, MOST_LUCK)
        parser.add_argument("--luck", nargs=2, type=dice, default=(0, 0), metavar=("X", "Y"), help="Luck dice")
        parser.add_argument("--bout", action="store_true", help="with championship rounds, as in a title fight")
        parser.add_argument(
            "--plans",
            nargs=2,
            type=_plan,
            metavar="STRIKE/GUARD",
            help="with --bout: A's plan and B's, as in psi/matter",
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def pairing(self, options: dict[str, Any]) -> tuple[tuple[Build, Build], tuple[int, int]]:
        first = build_from_path(options["first"])
        second = first if options["second"] == options["first"] else build_from_path(options["second"])
        return (first, second), (options["luck"][0], options["luck"][1])

    def plans(self, options: dict[str, Any]) -> Plans | None:
        if not options["plans"]:
            return None
        if not options["bout"]:
            raise CommandError("Only a title fight has plans, so --plans needs --bout.")
        return options["plans"][0], options["plans"][1]
