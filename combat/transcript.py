"""A whole battle, from the arena or not, ready to be written out."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from combat.rules.engine import fight
from combat.rules.events import BattleReport
from combat.rules.mechanics import LARGEST_SEED, PLAIN_ROUNDS
from combat.rules.plans import Plans, as_fought, plans_data
from combat.rules.text_log import TextLog
from combat.rules.versions import oldest_for, rules_numbered
from gladiators.rules.build import Build


def random_seed() -> int:
    return secrets.randbelow(LARGEST_SEED + 1)


@dataclass(frozen=True)
class Transcript:
    builds_on_record: tuple[Build, Build]
    luck: tuple[int, int]
    seed: int
    report: BattleReport
    rules_version: int
    bout: bool = field(kw_only=True)
    """Whether it had championship rounds, even if it ended before them."""
    plans: Plans | None = field(default=None, kw_only=True)

    @classmethod
    def fought(
        cls, builds: tuple[Build, Build], luck: tuple[int, int], seed: int, *, bout: bool, plans: Plans | None = None
    ) -> "Transcript":
        """Fights a battle outside the arena."""
        report = fight(*as_fought(builds, plans), seed, luck, bout=bout)
        return cls(builds, luck, seed, report, oldest_for(bout, plans is not None).number, bout=bout, plans=plans)

    @cached_property
    def builds(self) -> tuple[Build, Build]:
        """The builds as they fought, which plans have changed if there were any."""
        return as_fought(self.builds_on_record, self.plans)

    def to_data(self) -> dict[str, Any]:
        return {
            "first": self.builds[0].name,
            "second": self.builds[1].name,
            "luck": list(self.luck),
            "seed": self.seed,
            "rules_version": self.rules_version,
            **({"bout": True} if self.bout else {}),
            "builds": [build.to_data() for build in self.builds_on_record],
            "plans": plans_data(self.plans),
            **self.report.to_data(),
        }

    def to_text(self) -> str:
        """Writes `log.txt`. No line starts with a player's text, so a spreadsheet cannot take one for a formula."""
        log = TextLog(self.builds, self.seed)
        first, second = log.names
        lines = [f"Battle: {first} against {second} (seed {self.seed}, Luck dice {self.luck[0]} and {self.luck[1]})"]
        if self.bout:
            lines.append(f"A bout: damage doubles in each round after round {PLAIN_ROUNDS}.")
        for name, plan in zip(log.names, self.plans or (), strict=False):
            lines.append(f"Plan: {name} strikes with {plan.strike} and guards against {plan.guard}.")
        lines += log.rounds(self.report, in_beats=rules_numbered(self.rules_version).text_in_beats)
        return "\n".join([*lines, "", f"Result: {log.ending(self.report)}", ""])
