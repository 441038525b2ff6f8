"""Why a gladiator fails to win, and whether the dice are to blame."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import TypeVar

from combat.rules.events import BattleReport, Heal
from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT, TRAITS, AttackClass, AttackType, Build
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

AttackKind = TypeVar("AttackKind", AttackClass, AttackType)

_STANDS_OUT_BY = 1.25
_NOTABLE_DEVIATIONS = 1.0
_OUTSHOT_BY = 1.25
_HEALED_SHARE = 0.3
_POOR_HIT_RATE = 0.45
_DAMAGE_SHARES = {
    AttackClass.PHYSICAL: gettext_noop("Physical attacks did %(share)s of the damage it took."),
    AttackClass.MENTAL: gettext_noop("Mental attacks did %(share)s of the damage it took."),
    AttackType.MATTER: gettext_noop("Matter attacks did %(share)s of the damage it took."),
    AttackType.ENERGY: gettext_noop("Energy attacks did %(share)s of the damage it took."),
    AttackType.PSI: gettext_noop("Psi attacks did %(share)s of the damage it took."),
}


@dataclass(frozen=True, slots=True)
class DiceVerdict:
    battles: int
    wins: int
    expected: float
    verdict: str


def judge_the_dice(results: Sequence[tuple[float, bool]]) -> DiceVerdict:
    """From each battle's exact chance of winning, and whether it was won."""
    wins, expected = sum(won for _chance, won in results), sum(chance for chance, _won in results)
    margin = max(_NOTABLE_DEVIATIONS * sqrt(sum(chance * (1 - chance) for chance, _won in results)), 0.5)
    if wins > expected + margin:
        verdict = "lucky"
    elif wins < expected - margin:
        verdict = "unlucky"
    else:
        verdict = "neither"
    return DiceVerdict(len(results), wins, expected, verdict)


@dataclass(slots=True)
class LossAnalysis:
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
            message = _("Its opponents' Regeneration healed %(share)s of its damage. Buy Power.")
            found.append(message % {"share": _percent(self.healed_by_opponents / self.dealt)})
        if self.shots_faced > _OUTSHOT_BY * self.shots:
            message = _("It is too slow: it was outshot %(faced)s to %(fired)s. Buy Speed.")
            found.append(message % {"fired": self.shots, "faced": self.shots_faced})
        if self.hits < _POOR_HIT_RATE * self.shots:
            message = _("Only %(share)s of its shots landed. Buy Accuracy.")
            found.append(message % {"share": _percent(self.hits / self.shots)})
        if self.by_class.total():
            found += [_most_damage(self.by_type, ARMOR_TRAIT), _most_damage(self.by_class, DODGE_TRAIT)]
        return found


def _most_damage(damage: Counter[AttackKind], defenses: Mapping[AttackKind, str]) -> str:
    kind, amount = damage.most_common(1)[0]
    share = amount / damage.total()
    fact = _(_DAMAGE_SHARES[kind]) % {"share": _percent(share)}
    if share >= _STANDS_OUT_BY / len(defenses):
        advice = _("%(trait)s would cut that.") % {"trait": TRAITS[defenses[kind]].label}
    else:
        advice = _("That is near an even split.")
    return f"{fact} {advice}"


def _percent(share: float) -> str:
    return _("%(number)s%%") % {"number": f"{share * 100:.0f}"}
