"""Pairings to measure the exact odds on."""

from dataclasses import replace
from random import Random

from combat.rules.mechanics import MOST_LUCK
from gladiators.rules.build import ACCURACY, BODY_TRAITS, POWER, SPEED, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, cost_of, health_with_the_rest, largest_size_for


def random_build(rng: Random) -> Build:
    """Spends 45 to 70% of the budget on one to four attacks, and shares out the rest with no style in mind."""
    count = rng.randint(1, 4)
    size = largest_size_for(count, int(BUDGET * rng.uniform(0.45, 0.70)))
    build = Build("Random", tuple(_random_attack(rng, f"Blow {number}", size) for number in range(count)))
    left = BUDGET - cost_of(build, budget=BUDGET).total
    weights = {trait: rng.uniform(1, 4) if trait.key == "health" else rng.random() for trait in BODY_TRAITS}
    levels = {trait.key: int(left * weight / sum(weights.values())) // trait.price for trait, weight in weights.items()}
    build = Build(build.name, build.attacks, **levels)
    return replace(build, health=health_with_the_rest(build, budget=BUDGET))


def _random_attack(rng: Random, name: str, size: int) -> Attack:
    speed = max(round(size * rng.uniform(0.1, 0.6) / SPEED.price), SPEED.lowest)
    left = size - speed * SPEED.price
    accuracy = max(round(left * rng.uniform(0.15, 0.6) / ACCURACY.price), ACCURACY.lowest)
    power = (left - accuracy * ACCURACY.price) // POWER.price
    return Attack(name, rng.choice(list(AttackClass)), rng.choice(list(AttackType)), speed, accuracy, power)


def _slowest_build() -> Build:
    """Takes the most shots and health through all 20 rounds against its twin, with Luck in play throughout.

    The drips never miss, so they spend no dice, and the one attack that can miss fires too seldom to spend them all.
    """
    drips = [Attack(f"Drip {number}", AttackClass.PHYSICAL, AttackType.MATTER, 1, 1, 1) for number in range(41)]
    doubt = Attack("Doubt", AttackClass.MENTAL, AttackType.MATTER, 1, 1, 1)
    build = Build("Water Torture", (*drips, doubt), defiance=1, toughness=1, regeneration=25)
    return replace(build, health=health_with_the_rest(build, budget=BUDGET))


WORST_PAIRING = (_slowest_build(), _slowest_build())
WORST_LUCK = (MOST_LUCK, MOST_LUCK)
