"""A whole battle, from the arena or not, ready to be written out."""

import secrets
from dataclasses import dataclass
from typing import Any

from combat.rules.events import BattleReport
from combat.rules.mechanics import LARGEST_SEED, RULES_VERSION
from combat.rules.narration import Narrator, distinct_names
from gladiators.rules.build import Build


def random_seed() -> int:
    return secrets.randbelow(LARGEST_SEED + 1)


@dataclass(frozen=True, slots=True)
class Transcript:
    builds: tuple[Build, Build]
    luck: tuple[int, int]
    seed: int
    report: BattleReport
    rules_version: int = RULES_VERSION

    def to_data(self) -> dict[str, Any]:
        return {
            "first": self.builds[0].name,
            "second": self.builds[1].name,
            "luck": list(self.luck),
            "seed": self.seed,
            "rules_version": self.rules_version,
            "builds": [build.to_data() for build in self.builds],
            **self.report.to_data(),
        }

    def to_text(self) -> str:
        """No line starts with a player's text, so a spreadsheet cannot take one for a formula."""
        narrator = Narrator(self.builds, self.seed)
        first, second = distinct_names(self.builds)
        lines = [f"Battle: {first} against {second} (seed {self.seed}, Luck dice {self.luck[0]} and {self.luck[1]})"]
        for told in narrator.rounds(self.report):
            lines += ["", f"Round {told.number}"]
            lines += [f"[{float(line.event.time):5.2f}] {line.text}" for line in told.lines]
        return "\n".join([*lines, "", f"Result: {narrator.ending(self.report)}", ""])
