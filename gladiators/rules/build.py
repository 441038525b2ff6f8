"""What a gladiator is made of."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from gladiators.rules.looks import Look
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop


class AttackClass(StrEnum):
    PHYSICAL = "physical"
    MENTAL = "mental"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


class AttackType(StrEnum):
    MATTER = "matter"
    ENERGY = "energy"
    PSI = "psi"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    AttackClass.PHYSICAL: gettext_noop("Physical"),
    AttackClass.MENTAL: gettext_noop("Mental"),
    # Translators: Matter, Energy and Psi are the three types of damage.
    AttackType.MATTER: gettext_noop("Matter"),
    AttackType.ENERGY: gettext_noop("Energy"),
    AttackType.PSI: gettext_noop("Psi"),
}


@dataclass(frozen=True, slots=True)
class Trait:
    key: str
    price: int
    lowest: int
    english_label: str
    english_effect: str

    @property
    def label(self) -> str:
        return _(self.english_label)

    @property
    def effect(self) -> str:
        return _(self.english_effect)

    @property
    def is_of_an_attack(self) -> bool:
        return self in ATTACK_TRAITS


SPEED = Trait("speed", 24, 1, gettext_noop("Speed"), gettext_noop("Shots a round. Faster also fires sooner"))
ACCURACY = Trait("accuracy", 4, 1, gettext_noop("Accuracy"), gettext_noop("How often it hits"))
POWER = Trait("power", 4, 1, gettext_noop("Power"), gettext_noop("How hard it hits"))
HEALTH = Trait("health", 1, 1, gettext_noop("Health"), gettext_noop("The damage that knocks it out"))

ATTACK_TRAITS = (SPEED, ACCURACY, POWER)
BODY_TRAITS = (
    Trait("defense", 3, 0, gettext_noop("Defense"), gettext_noop("Dodges physical attacks")),
    Trait("defiance", 3, 0, gettext_noop("Defiance"), gettext_noop("Dodges mental attacks")),
    Trait("toughness", 2, 0, gettext_noop("Toughness"), gettext_noop("Armor against matter")),
    Trait("resistance", 2, 0, gettext_noop("Resistance"), gettext_noop("Armor against energy, in yotta-ohms")),
    Trait("willpower", 2, 0, gettext_noop("Willpower"), gettext_noop("Armor against psi")),
    HEALTH,
    Trait("regeneration", 2, 0, gettext_noop("Regeneration"), gettext_noop("Health regained each round")),
)
TRAITS = {trait.key: trait for trait in ATTACK_TRAITS + BODY_TRAITS}

# Links store values in this order, so it must never change.
ATTACK_KEYS = ("name", "class", "type", *(trait.key for trait in ATTACK_TRAITS))
BUILD_KEYS = ("name", "attacks", *(trait.key for trait in BODY_TRAITS))

DODGE_TRAIT = {AttackClass.PHYSICAL: "defense", AttackClass.MENTAL: "defiance"}
ARMOR_TRAIT = {AttackType.MATTER: "toughness", AttackType.ENERGY: "resistance", AttackType.PSI: "willpower"}


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    attack_class: AttackClass
    attack_type: AttackType
    speed: int
    accuracy: int
    power: int

    def level(self, key: str) -> int:
        return int(getattr(self, key))

    def to_data(self) -> dict[str, Any]:
        kind = {"name": self.name, "class": self.attack_class.value, "type": self.attack_type.value}
        return kind | {trait.key: self.level(trait.key) for trait in ATTACK_TRAITS}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Attack":
        attack_class, attack_type = AttackClass(data["class"]), AttackType(data["type"])
        return cls(data["name"], attack_class, attack_type, data["speed"], data["accuracy"], data["power"])


@dataclass(frozen=True, slots=True)
class Build:
    name: str
    attacks: tuple[Attack, ...]
    defense: int = 0
    defiance: int = 0
    toughness: int = 0
    resistance: int = 0
    willpower: int = 0
    health: int = 1
    regeneration: int = 0
    chosen_look: Look | None = field(default=None, compare=False, repr=False)
    """Two builds that differ only in their look are equal."""

    @property
    def look(self) -> Look:
        """The look that was chosen or, failing that, the one that the build's names pick."""
        return self.chosen_look or Look.from_names([self.name, *(each.name for each in self.attacks[:3])])

    def level(self, key: str) -> int:
        return int(getattr(self, key))

    def dodge_against(self, attack: Attack) -> int:
        dodge: int = getattr(self, DODGE_TRAIT[attack.attack_class])
        return dodge

    def armor_against(self, attack: Attack) -> int:
        armor: int = getattr(self, ARMOR_TRAIT[attack.attack_type])
        return armor

    def to_data(self) -> dict[str, Any]:
        """The build in the format of a build file."""
        levels = {trait.key: self.level(trait.key) for trait in BODY_TRAITS}
        return {"name": self.name, "attacks": [attack.to_data() for attack in self.attacks], **levels}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Build":
        """The inverse of `to_data`, for data we stored. Anything a player sent goes through `validate`."""
        attacks = tuple(map(Attack.from_data, data["attacks"]))
        return cls(data["name"], attacks, **{trait.key: data[trait.key] for trait in BODY_TRAITS})
