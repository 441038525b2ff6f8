"""The gifts of a gauntlet, and what each makes of the gladiator that takes it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import product
from random import Random
from typing import Any

from combat.rules.mechanics import MOST_LUCK
from gladiators.rules.build import HEALTH, POWER, SPEED, TRAITS, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import points

OPENING_POINTS = 240
POINTS_A_FIGHT = 48
LUCK_GIVEN = 2

AttackKind = tuple[AttackClass, AttackType]

_KINDS: list[AttackKind] = list(product(AttackClass, AttackType))

# Gifts are stored by these keys, and runs are replayed from them, so neither a key nor its levels can ever change.
PILES = (
    ("speed", "power", "accuracy", "attack"),
    ("defense", "defiance", "toughness", "resistance", "willpower", "armor"),
    ("health", "regeneration", "retrain", "luck", "haymaker", "flurry"),
)
LEVELS: dict[str, dict[str, int]] = {
    "speed": {"speed": 2},
    "power": {"power": 10},
    "accuracy": {"accuracy": 8},
    "defense": {"defense": 14},
    "defiance": {"defiance": 14},
    "toughness": {"toughness": 16},
    "resistance": {"resistance": 16},
    "willpower": {"willpower": 16},
    "armor": {"toughness": 6, "resistance": 6, "willpower": 6},
    "regeneration": {"regeneration": 20},
    "haymaker": {"speed": -1, "power": 16},
    "flurry": {"speed": 3, "power": -6},
}
_WITH_A_KIND = ("attack", "retrain")


@dataclass(frozen=True, slots=True)
class Gift:
    key: str
    kind: AttackKind | None = None

    def to_data(self) -> dict[str, str]:
        return {"gift": self.key} | ({"class": self.kind[0].value, "type": self.kind[1].value} if self.kind else {})

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Gift":
        return cls(data["gift"], (AttackClass(data["class"]), AttackType(data["type"])) if "class" in data else None)


Offer = tuple[Gift, ...]
"""One gift from each pile."""


class Obstacle(StrEnum):
    """Why a gift cannot be taken."""

    SPEED = "speed"
    POWER = "power"
    HEALTH = "health"
    LUCK = "luck"


@dataclass(frozen=True, slots=True)
class Runner:
    """A gladiator at one point of its run. All its attacks have the same levels."""

    build: Build
    luck: int = 0

    def level(self, key: str) -> int:
        return (self.build.attacks[0] if TRAITS[key].is_of_an_attack else self.build).level(key)

    @property
    def obstacle(self) -> Obstacle | None:
        for trait in SPEED, POWER, HEALTH:
            if self.level(trait.key) < trait.lowest:
                return Obstacle(trait.key)
        return Obstacle.LUCK if self.luck > MOST_LUCK else None

    def given(self, gift: Gift) -> "Runner":
        """Returns it as it would go into its next fight. If that has an `obstacle`, the gift cannot be taken."""
        build = _with_levels(_with_kinds(self.build, gift), LEVELS.get(gift.key, {}))
        luck = self.luck + (LUCK_GIVEN if gift.key == "luck" else 0)
        return Runner(_spending(build, points(self.build) + POINTS_A_FIGHT), luck)


def draw_opening(rng: Random, name: str) -> Build:
    kinds = enumerate(rng.sample(_KINDS, 2), 1)
    attacks = tuple(Attack(f"Move {number}", *kind, speed=2, accuracy=6, power=12) for number, kind in kinds)
    return _spending(Build(name, attacks), OPENING_POINTS)


def draw_offer(rng: Random) -> Offer:
    keys = [rng.choice(pile) for pile in PILES]
    return tuple(Gift(key, rng.choice(_KINDS) if key in _WITH_A_KIND else None) for key in keys)


def _with_kinds(build: Build, gift: Gift) -> Build:
    if gift.kind is None:
        return build
    of_the_kind = [replace(each, attack_class=gift.kind[0], attack_type=gift.kind[1]) for each in build.attacks]
    if gift.key == "retrain":
        return replace(build, attacks=tuple(of_the_kind))
    return replace(build, attacks=(*build.attacks, replace(of_the_kind[0], name=f"Move {len(build.attacks) + 1}")))


def _with_levels(build: Build, gains: dict[str, int]) -> Build:
    for key, gain in gains.items():
        holder = build.attacks[0] if TRAITS[key].is_of_an_attack else build
        change: dict[str, Any] = {key: holder.level(key) + gain}
        if TRAITS[key].is_of_an_attack:
            change = {"attacks": tuple(replace(each, **change) for each in build.attacks)}
        build = replace(build, **change)
    return build


def _spending(build: Build, budget: int) -> Build:
    """Gives Health all that is left, even if that is less than nothing."""
    return replace(build, health=build.health + budget - points(build))
