"""The `fight` command, which fights two build files."""

import json
from typing import Any

from django.core.management.base import CommandParser

from arena_site.common.commands import whole_number
from combat.rules.mechanics import LARGEST_SEED
from combat.transcript import Transcript, random_seed
from combat.two_build_command import TwoBuildCommand


class Command(TwoBuildCommand):
    help = "Fights two build files and prints the log."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", type=whole_number(0, LARGEST_SEED), help="default: a random one")

    def handle(self, *args: Any, **options: Any) -> None:
        builds, luck = self.pairing(options)
        seed = random_seed() if options["seed"] is None else options["seed"]
        transcript = Transcript.fought(builds, luck, seed, bout=options["bout"], plans=self.plans(options))
        self.stdout.write(json.dumps(transcript.to_data()) if options["json"] else transcript.to_text())
