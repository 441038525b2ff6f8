"""Why a gladiator fails to win, and whether the dice are to blame."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TypeVar

from combat.rules.events import BattleReport, Heal
from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT, AttackClass, AttackType, Build

Kind = TypeVar("Kind", AttackClass, AttackType)

_STANDS_OUT_BY = 1.25
_NOTABLE_DEVIATIONS = 1.0
_OUTSHOT_BY = 1.25
_HEALED_SHARE = 0.3
_POOR_HIT_RATE = 0.45


@dataclass(frozen=True, slots=True)
class Fortune:
    battles: int
    wins: int
    expected: float
    verdict: str


def fortune(results: Sequence[tuple[float, bool]]) -> Fortune:
    """From each battle's exact chance of winning, and whether it was won."""
    wins, expected = sum(won for _, won in results), sum(chance for chance, _ in results)
    margin = max(_NOTABLE_DEVIATIONS * sqrt(sum(chance * (1 - chance) for chance, _ in results)), 0.5)
    verdict = "lucky" if wins > expected + margin else "unlucky" if wins < expected - margin else "neither"
    return Fortune(len(results), wins, expected, verdict)


@dataclass(slots=True)
class Autopsy:
    """Adds up battles that a gladiator did not win."""

    by_class: Counter[AttackClass] = field(default_factory=Counter)
    by_type: Counter[AttackType] = field(default_factory=Counter)
    shots: int = 0
    hits: int = 0
    dealt: int = 0
    shots_faced: int = 0
    healed_by_opponents: int = 0

    def add(self, report: BattleReport, side: int, opponent: Build) -> None:
        for event in report.events:
            if isinstance(event, Heal):
                self.healed_by_opponents += event.amount if event.fighter != side else 0
            elif event.fighter == side:
                self.shots += 1
                self.hits += event.hit
                self.dealt += event.damage
            else:
                attack = opponent.attacks[event.attack]
                self.shots_faced += 1
                self.by_class[attack.attack_class] += event.damage
                self.by_type[attack.attack_type] += event.damage

    def reasons(self) -> list[str]:
        found = []
        if self.dealt and self.healed_by_opponents >= _HEALED_SHARE * self.dealt:
            share = self.healed_by_opponents / self.dealt
            found.append(f"It cannot outpace Regeneration: opponents healed {share:.0%} of its damage. Buy Power.")
        if self.shots_faced > _OUTSHOT_BY * self.shots:
            found.append(f"It is too slow: it fired {self.shots} shots and faced {self.shots_faced}. Buy Speed.")
        if self.hits < _POOR_HIT_RATE * self.shots:
            found.append(f"It misses too often: {self.hits / self.shots:.0%} of its shots landed. Buy Accuracy.")
        if self.by_class.total():
            found += [_most_damage(self.by_type, ARMOR_TRAIT), _most_damage(self.by_class, DODGE_TRAIT)]
        return found


def _most_damage(damage: Counter[Kind], defenses: Mapping[Kind, str]) -> str:
    ((kind, amount),) = damage.most_common(1)
    share = amount / damage.total()
    stands_out = share >= _STANDS_OUT_BY / len(defenses)
    advice = f"{defenses[kind].capitalize()} would cut that." if stands_out else "That is near an even split."
    return f"{kind.capitalize()} attacks did {share:.0%} of the damage it took. {advice}"
