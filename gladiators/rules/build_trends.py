"""What some builds have in common: their styles, their kinds of attack, and their defenses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from statistics import median_low

from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT, SPEED, TRAITS, AttackClass, AttackType, Build, Trait
from gladiators.rules.costs import BUDGET, attack_size, cost_of
from gladiators.rules.starters import STARTERS, Starter

_MANY_ATTACKS = 5


@dataclass(frozen=True, slots=True)
class AttackShare:
    """A class or a type of attack, with the defense against it."""

    kind: AttackClass | AttackType
    share: float
    """The share of all attacks that are of this kind, with each build counting the same."""
    defense: Trait
    median_level: int


@dataclass(frozen=True, slots=True)
class Trends:
    size: int
    styles: list[tuple[Starter, int]]
    """Each style with its number of builds, the commonest first."""
    classes: list[AttackShare]
    types: list[AttackShare]


def trends_among(builds: Sequence[Build]) -> Trends:
    return Trends(
        size=len(builds),
        styles=Counter(map(style_of, builds)).most_common(),
        classes=[_share_of(kind, defense, builds) for kind, defense in DODGE_TRAIT.items()],
        types=[_share_of(kind, defense, builds) for kind, defense in ARMOR_TRAIT.items()],
    )


def _share_of(kind: AttackClass | AttackType, defense: str, builds: Sequence[Build]) -> AttackShare:
    weight = sum(
        1 / len(build.attacks)
        for build in builds
        for attack in build.attacks
        if kind in (attack.attack_class, attack.attack_type)
    )
    median_level = median_low(build.level(defense) for build in builds)
    return AttackShare(kind, weight / len(builds), TRAITS[defense], median_level)


def style_of(build: Build) -> Starter:
    """The ready-made style that spends its points most like it."""
    return min(STARTERS, key=lambda starter: dist(_spending(build), _spending(starter.build)))


def _spending(build: Build) -> list[float]:
    """Speed and the number of attacks are weighted to count about as much as the shares of the body."""
    cost, largest = cost_of(build, budget=BUDGET), max(build.attacks, key=attack_size)
    shares = {trait.key: points / cost.total for trait, points in cost.body}
    return [
        min(len(build.attacks), _MANY_ATTACKS) / 20,
        largest.speed * SPEED.price / attack_size(largest) / 2,
        sum(shares[key] for key in DODGE_TRAIT.values()),
        sum(shares[key] for key in ARMOR_TRAIT.values()),
        shares["regeneration"] * 1.5,
        cost.attack_cost / cost.total / 2,
    ]
