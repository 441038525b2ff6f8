"""A title fight's plans. A plan turns a build into a build, so the engine and the odds know nothing of it."""

from dataclasses import dataclass, replace
from typing import Any

from gladiators.rules.build import ARMOR_TRAIT, AttackType, Build

GUARD_LEVELS = 10
HALVES = ("strike", "guard")


@dataclass(frozen=True, slots=True)
class Plan:
    strike: AttackType
    guard: AttackType
    sealed: tuple[str, ...] = HALVES
    """The halves that its owner chose. The others were drawn by lot."""

    def stops(self, other: "Plan") -> bool:
        """Whether it guards against the type that the other plan strikes with."""
        return self.guard is other.strike

    def to_data(self) -> dict[str, Any]:
        return {"strike": self.strike.value, "guard": self.guard.value, "sealed": list(self.sealed)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Plan":
        return cls(AttackType(data["strike"]), AttackType(data["guard"]), tuple(data["sealed"]))


Plans = tuple[Plan, Plan]

EVERY_PLAN = tuple(Plan(strike, guard) for strike in AttackType for guard in AttackType)


@dataclass(frozen=True, slots=True)
class Choice:
    """What an owner has sealed. A half that is None is left to the lot."""

    strike: AttackType | None = None
    guard: AttackType | None = None

    @property
    def halves(self) -> tuple[str, ...]:
        return tuple(half for half in HALVES if getattr(self, half))

    @property
    def is_whole(self) -> bool:
        return self.halves == HALVES

    def allows(self, plan: Plan) -> bool:
        return self.strike in (None, plan.strike) and self.guard in (None, plan.guard)


def armor_of(build: Build, attack_type: AttackType) -> int:
    return build.level(ARMOR_TRAIT[attack_type])


def planned(build: Build, plan: Plan) -> Build:
    attacks = tuple(replace(attack, attack_type=plan.strike) for attack in build.attacks)
    raised: dict[str, Any] = {ARMOR_TRAIT[plan.guard]: armor_of(build, plan.guard) + GUARD_LEVELS}
    return replace(build, attacks=attacks, **raised)


def as_fought(builds: tuple[Build, Build], plans: Plans | None) -> tuple[Build, Build]:
    return (planned(builds[0], plans[0]), planned(builds[1], plans[1])) if plans else builds


def weak_spot(build: Build) -> AttackType:
    """The type against which a build has least armor: its own obvious guard, and its opponent's obvious strike."""
    return min(AttackType, key=lambda attack_type: armor_of(build, attack_type))


def lots_for(build: Build) -> tuple[AttackType, ...]:
    """The equally likely lots for this build's guard, or for a strike at it. Its weak spot has two."""
    return (*AttackType, weak_spot(build))


def completed(choice: Choice, own: Build, opponent: Build, seed: int) -> Plan:
    """Draws the halves that were not sealed. A seed gives each half the same lot, whatever the other half is."""
    strikes, guards = lots_for(opponent), lots_for(own)
    rest, strike = divmod(seed, len(strikes))
    return Plan(choice.strike or strikes[strike], choice.guard or guards[rest % len(guards)], choice.halves)


def plans_data(plans: Plans | None) -> list[dict[str, Any]] | None:
    return [plan.to_data() for plan in plans] if plans else None
