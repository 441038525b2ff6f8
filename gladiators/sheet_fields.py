"""The fields of the builder's form, as its templates show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from gladiators.rules.build import TRAITS, AttackClass, AttackType, Trait
from gladiators.rules.looks import COLORS, Look
from gladiators.rules.twists import Limit

if TYPE_CHECKING:
    from gladiators.sheet import Sheet

_CHOICES: dict[str, tuple[AttackClass | AttackType, ...]] = {"class": tuple(AttackClass), "type": tuple(AttackType)}
_LOOK_LABELS = {
    # Translators: These are the parts of a gladiator's look. The first three are colors.
    "suit": gettext_noop("Suit"),
    "trim": gettext_noop("Trim"),
    "backdrop": gettext_noop("Backdrop"),
    "skin": gettext_noop("Skin"),
    "head": gettext_noop("Head"),
    "crest": gettext_noop("Crest"),
    "helmet": gettext_noop("Helmet"),
    "eyes": gettext_noop("Eyes"),
    "mouth": gettext_noop("Mouth"),
    "emblem": gettext_noop("Emblem"),
}


@dataclass(frozen=True, slots=True)
class Stepper:
    """The buttons that lower and raise a level."""

    limit: Limit
    level: int
    cost: int
    """The points that one more level would cost."""

    @property
    def can_lower(self) -> bool:
        return self.level > self.limit.lowest

    @property
    def can_raise(self) -> bool:
        return self.level < self.limit.highest


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    value: str
    error: str
    stepper: Stepper | None
    choices: tuple[AttackClass | AttackType, ...]

    @property
    def trait(self) -> Trait | None:
        return self.stepper.limit.trait if self.stepper else None


@dataclass(frozen=True, slots=True)
class AttackRow:
    """The fields of one attack."""

    key: str
    number: int
    fields: dict[str, Field]
    size: int
    is_largest: bool
    cost: int
    """The points that the build would save without this attack."""


@dataclass(frozen=True, slots=True)
class LookPart:
    name: str
    label: str
    """It is empty for a part that the player cannot choose."""
    pick: int
    is_a_color: bool


def own_fields(sheet: "Sheet") -> dict[str, Field]:
    """Returns the fields that belong to no attack."""
    return _fields(sheet, "", sheet.values, attack=None)


def attack_rows(sheet: "Sheet") -> list[AttackRow]:
    sizes = sheet.cost.sizes or (0,) * len(sheet.attacks)  # A sheet with too many attacks has no sizes.
    largest = sizes.index(max(sizes)) if sizes else None
    return [
        AttackRow(
            key=key,
            number=index + 1,
            fields=_fields(sheet, f"a{key}-", values, index),
            size=sizes[index],
            is_largest=index == largest,
            cost=sheet.cost.saving_without(index),
        )
        for index, (key, values) in enumerate(sheet.attacks.items())
    ]


def look_parts(look: Look) -> list[LookPart]:
    return [
        LookPart(part, _(_LOOK_LABELS[part]) if part in _LOOK_LABELS else "", pick, is_a_color=part in COLORS)
        for part, pick in look.picks.items()
    ]


def _fields(sheet: "Sheet", prefix: str, values: Mapping[str, str], attack: int | None) -> dict[str, Field]:
    return {
        key: Field(
            name=prefix + key,
            value=value,
            error=sheet.errors.get(prefix + key, ""),
            stepper=_stepper(sheet, TRAITS[key], attack) if key in TRAITS else None,
            choices=_CHOICES.get(key, ()),
        )
        for key, value in values.items()
    }


def _stepper(sheet: "Sheet", trait: Trait, attack: int | None) -> Stepper:
    build, limit = sheet.review.build, sheet.twist.limit_on(trait)
    if attack is None:
        return Stepper(limit, build.level(trait.key), trait.price)
    moved = range(len(sheet.attacks)) if sheet.is_tied else [attack]
    # The build has no attacks when the sheet has too many to read.
    level = build.attacks[attack].level(trait.key) if build.attacks else trait.lowest
    return Stepper(limit, level, sheet.cost.cost_of_growing(moved, trait.price))
