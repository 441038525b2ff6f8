"""What the builder can tell a player about a build. It advises, and never searches for a better one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean, median_low
from typing import Any

from combat.rules import mechanics
from gladiators.rules.build import (
    ACCURACY,
    ARMOR_TRAIT,
    ATTACK_TRAITS,
    BODY_TRAITS,
    DODGE_TRAIT,
    POWER,
    TRAITS,
    Attack,
    Build,
    Trait,
)
from gladiators.rules.costs import cost_of
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import ngettext

STEP_POINTS = 24
MOSTLY = 0.5
_MOST_SMALL_ATTACKS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Firepower:
    attack: Attack
    hit_chance: float
    damage_a_round: float


@dataclass(frozen=True, slots=True)
class Shield:
    trait: Trait
    share: float


def typical(opponents: Sequence[Build]) -> Build:
    """Returns a target with the opponents' median level in each defensive trait."""
    levels = {trait.key: median_low(build.level(trait.key) for build in opponents) for trait in BODY_TRAITS}
    return Build("Typical", (), **levels, chosen_look=None)


def damage_a_round(attack: Attack, dodge: int, armor: int) -> float:
    return attack.speed * mechanics.hit_chance(attack, dodge) * _mean_damage(attack, armor)


@lru_cache(8192)
def _mean_damage(attack: Attack, armor: int) -> float:
    return float(mechanics.possible_damage(attack, armor).mean())


def firepower(attack: Attack, target: Build) -> Firepower:
    dodge, armor = target.dodge_against(attack), target.armor_against(attack)
    return Firepower(attack, mechanics.hit_chance(attack, dodge), damage_a_round(attack, dodge, armor))


def shields(build: Build, opponents: Sequence[Build]) -> list[Shield]:
    """The share of the opponents' damage of each kind that each defense stops, on its own."""
    attacks = [attack for opponent in opponents for attack in opponent.attacks]
    bare = {attack: damage_a_round(attack, 0, 0) for attack in attacks}
    found = []

    for attack_class, key in DODGE_TRAIT.items():
        if faced := [attack for attack in bare if attack.attack_class is attack_class]:
            through = sum(damage_a_round(attack, build.level(key), 0) for attack in faced)
            found.append(_shield(key, through, sum(bare[attack] for attack in faced)))
    for attack_type, key in ARMOR_TRAIT.items():
        if faced := [attack for attack in bare if attack.attack_type is attack_type]:
            through = sum(damage_a_round(attack, 0, build.level(key)) for attack in faced)
            found.append(_shield(key, through, sum(bare[attack] for attack in faced)))
    incoming = sum(firepower(attack, build).damage_a_round for attack in attacks) / len(opponents)
    return [*found, Shield(TRAITS["regeneration"], min(build.regeneration / incoming, 1))]


def _shield(key: str, damage_through: float, damage_without_it: float) -> Shield:
    return Shield(TRAITS[key], max(1 - damage_through / damage_without_it, 0))


def warnings(build: Build, timeout_chances: Sequence[float] = (), *, budget: int) -> list[str]:
    cost = cost_of(build, budget)
    found = []
    if cost.unspent:
        message = ngettext(
            "%(points)s point is unspent. Put it into Health.",
            "%(points)s points are unspent. Put them into Health.",
            cost.unspent,
        )
        found.append(message % {"points": cost.unspent})
    spare_points = {number: cost.largest - size for number, size in enumerate(cost.sizes, 1)}
    small = [number for number, spare in spare_points.items() if spare >= ACCURACY.price]
    for number in small[:_MOST_SMALL_ATTACKS_NAMED]:
        message = ngettext(
            "Attack %(number)s could be %(points)s point bigger for free.",
            "Attack %(number)s could be %(points)s points bigger for free.",
            spare_points[number],
        )
        found.append(message % {"number": number, "points": spare_points[number]})
    if more := len(small[_MOST_SMALL_ATTACKS_NAMED:]):
        message = ngettext(
            "%(count)s more attack could be bigger for free.", "%(count)s more attacks could be bigger for free.", more
        )
        found.append(message % {"count": more})
    if timeout_chances and fmean(timeout_chances) > MOSTLY:
        found.append(_("Most of its fights would time out as draws. Hit harder."))
    return found


def stepped(build: Build, trait: Trait, direction: int) -> Build | None:
    """The build with 24 points more or less in a trait, budget aside. None if it has not that much to take out.

    An attack's trait changes in every attack, since extra attacks match the largest for free.
    """

    def change(owner: Attack | Build) -> dict[str, Any]:
        return {trait.key: owner.level(trait.key) + direction * STEP_POINTS // trait.price}

    owners: Sequence[Attack | Build] = build.attacks if trait in ATTACK_TRAITS else [build]
    if any(change(owner)[trait.key] < trait.lowest for owner in owners):
        return None
    if trait in ATTACK_TRAITS:
        return replace(build, attacks=tuple(replace(attack, **change(attack)) for attack in build.attacks))
    return replace(build, **change(build))


@dataclass(frozen=True, slots=True)
class Barrage:
    """What a build throws at one defense: dodging answers Accuracy, and armor answers Power."""

    shots: int
    measure: Trait
    weakest: int
    strongest: int


def barrage(build: Build, defense: str) -> Barrage | None:
    dodged = [attack for attack in build.attacks if DODGE_TRAIT[attack.attack_class] == defense]
    softened = [attack for attack in build.attacks if ARMOR_TRAIT[attack.attack_type] == defense]
    attacks, measure = (dodged, ACCURACY) if dodged else (softened, POWER)
    levels = [attack.level(measure.key) for attack in attacks]
    return Barrage(sum(attack.speed for attack in attacks), measure, min(levels), max(levels)) if attacks else None


def rounds_to_knock_out(attacker: Build, target: Build) -> float | None:
    """Estimates a bout's length by average damage, without Luck. It moves even where the chance to win is tiny."""
    damage, health = sum(firepower(attack, target).damage_a_round for attack in attacker.attacks), float(target.health)
    for number in range(1, mechanics.ROUNDS + 1):
        lost = max(damage * mechanics.damage_multiplier(number, bout=True) - target.regeneration, 0)
        if lost >= health:
            first_shot = 1 / max(attack.speed for attack in attacker.attacks)
            return max(number - 1 + health / lost, first_shot)
        health -= lost
    return None
