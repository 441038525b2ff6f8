"""The parts of the builder's form, as its templates show them."""

from dataclasses import dataclass

from gladiators.rules.build import Trait
from gladiators.rules.twists import Limit


@dataclass(frozen=True, slots=True)
class Taps:
    """What the buttons that lower and raise a level do."""

    limit: Limit
    level: int
    cost: int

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
    taps: Taps | None = None
    choices: tuple[str, ...] = ()

    @property
    def trait(self) -> Trait | None:
        return self.taps.limit.trait if self.taps else None


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    number: int
    fields: dict[str, Field]
    size: int
    is_largest: bool
    cost: int
    """What the build would save without it."""


@dataclass(frozen=True, slots=True)
class Removed:
    name: str
    place: int
    receipt: str
    """All that is needed to put it back."""


@dataclass(frozen=True, slots=True)
class LookPart:
    name: str
    pick: int
    is_a_color: bool
