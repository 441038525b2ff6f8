"""Generates random builds in several fighting styles."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product
from random import Random

from gladiators.rules import invented_names
from gladiators.rules.build import ACCURACY, BODY_TRAITS, POWER, SPEED, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, cost_of, health_with_the_rest, largest_size_for


@dataclass(frozen=True, slots=True)
class Style:
    """Each pair is a range to draw from. Shares are of the budget, of an attack's size, and of what Speed leaves."""

    name: str
    attacks: tuple[int, int]
    attack_share: tuple[float, float]
    speed_share: tuple[float, float]
    accuracy_share: tuple[float, float]
    dodge: float
    armor: float
    health: float
    regeneration: float

    def weight(self, key: str) -> float:
        if key in ("defense", "defiance"):
            return self.dodge / 2
        return float(getattr(self, key, self.armor / 3))


STYLES = (
    Style("all-rounder", (2, 3), (0.54, 0.64), (0.28, 0.38), (0.20, 0.30), 2.2, 2.2, 5.0, 0.5),
    Style("heavy hitter", (1, 2), (0.58, 0.70), (0.12, 0.22), (0.20, 0.30), 1.5, 1.5, 7.0, 0.0),
    Style("blur", (2, 3), (0.60, 0.70), (0.42, 0.55), (0.18, 0.28), 2.0, 1.0, 6.0, 0.0),
    Style("fortress", (2, 3), (0.45, 0.54), (0.24, 0.34), (0.18, 0.26), 1.0, 4.5, 4.0, 0.6),
    Style("dancer", (2, 3), (0.46, 0.56), (0.26, 0.36), (0.18, 0.28), 5.0, 1.0, 3.8, 0.4),
    Style("arsenal", (4, 6), (0.60, 0.70), (0.26, 0.38), (0.20, 0.30), 1.8, 1.8, 6.0, 0.2),
    Style("survivor", (1, 3), (0.46, 0.55), (0.24, 0.34), (0.20, 0.28), 1.8, 2.6, 3.8, 1.8),
    Style("sharpshooter", (1, 3), (0.56, 0.68), (0.24, 0.34), (0.36, 0.46), 1.8, 1.8, 6.0, 0.2),
)


def generate_build(rng: Random, style: Style | None = None, names_taken: Collection[str] = ()) -> Build:
    """A legal build that spends the whole budget."""
    style = style or rng.choice(STYLES)
    build = Build(invented_names.unused_gladiator_name(rng, names_taken), _attacks(rng, style))
    left = BUDGET - cost_of(build, budget=BUDGET).total
    weights = {trait: style.weight(trait.key) * rng.uniform(0.6, 1.4) for trait in BODY_TRAITS}
    whole = sum(weights.values())
    levels = {trait.key: int(left * weight / whole) // trait.price for trait, weight in weights.items()}
    build = Build(build.name, build.attacks, **levels, chosen_look=None)
    return replace(build, health=health_with_the_rest(build, budget=BUDGET))


def _attacks(rng: Random, style: Style) -> tuple[Attack, ...]:
    count = rng.randint(*style.attacks)
    size = largest_size_for(count, int(BUDGET * rng.uniform(*style.attack_share)))
    attacks: list[Attack] = []
    for attack_class, attack_type in rng.sample(list(product(AttackClass, AttackType)), count):
        speed = max(round(size * rng.uniform(*style.speed_share) / SPEED.price), SPEED.lowest)
        left = size - speed * SPEED.price
        accuracy = max(round(left * rng.uniform(*style.accuracy_share) / ACCURACY.price), ACCURACY.lowest)
        power = (left - accuracy * ACCURACY.price) // POWER.price
        name = invented_names.attack_name(rng, attack_class, attack_type, [attack.name for attack in attacks])
        attacks.append(Attack(name, attack_class, attack_type, speed, accuracy, power))
    return tuple(attacks)
