"""Reshapes a build so that a twist allows it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

from gladiators.rules.build import (
    ACCURACY,
    ARMOR_TRAIT,
    ATTACK_TRAITS,
    BODY_TRAITS,
    DODGE_TRAIT,
    HEALTH,
    POWER,
    SPEED,
    Attack,
    AttackClass,
    AttackType,
    Build,
    Trait,
)
from gladiators.rules.costs import BUDGET, attack_size, cost_of, largest_size_for, points
from gladiators.rules.invented_names import attack_name
from gladiators.rules.starters import STARTERS, Starter
from gladiators.rules.twist_starters import TUNINGS, Tuning
from gladiators.rules.twists import OPEN, Twist

_FEW_ATTACKS = 6
"""This many attacks, at their lowest levels, fit every twist that allows more than one."""
_MOST_GROWTH = 400
"""The most that levels are scaled up, in percent, when a build's Health must go into them."""


def fitted(build: Build, twist: Twist) -> Build:
    """Fits the build, keeping its style where it can: what a limit takes from an attack goes to its other traits."""
    if twist.allows(build):
        return build
    if len(build.attacks) > twist.most_attacks:
        build = _with_one_attack(build)
    build = _with_enough_attacks(build, twist.fewest_attacks)
    has_health_to_spend = build.health > twist.limit_on(HEALTH).highest
    for percent in range(_MOST_GROWTH if has_health_to_spend else 100, -1, -1):
        resized = _scaled(build, percent / 100)
        resized = clamped(replace(resized, attacks=tuple(_traded(each, twist) for each in resized.attacks)), twist)
        if twist.allows(resized):
            return replace(resized, health=twist.health_for(resized))
    return fitted(replace(build, attacks=build.attacks[: min(len(build.attacks) - 1, _FEW_ATTACKS)]), twist)


def fitted_by_health(build: Build, twist: Twist) -> Build:
    """Fits a build whose Health takes the rest, and so swelled or shrank with the level that breaks the twist.

    Health alone then pays or is repaid, unless `fitted` leaves it nearer to what the ready-made builds have.
    """
    if twist.allows(build):
        return build
    direct = clamped(_with_more_attacks(build, twist.fewest_attacks), twist)
    direct, reshaped = replace(direct, health=twist.health_for(direct)), fitted(build, twist)
    if not twist.allows(direct) or points(direct) < twist.budget:
        return reshaped
    usual = [each.build.health for each in starters_for(twist)]
    return min(direct, reshaped, key=lambda each: max(min(usual) - each.health, each.health - max(usual), 0))


@cache
def starters_for(twist: Twist) -> tuple[Starter, ...]:
    styles: tuple[Starter, ...] = STARTERS
    if tunings := TUNINGS.get(twist.key):
        styles = tuple(
            replace(each, build=_tuned(each.build, tunings[each.key])) for each in styles if each.key in tunings
        )
    return tuple(replace(each, build=fitted(each.build, twist)) for each in styles)


def _tuned(build: Build, tuning: Tuning) -> Build:
    dodges = dict.fromkeys(DODGE_TRAIT.values(), tuning.dodge)
    armors = dict.fromkeys(ARMOR_TRAIT.values(), tuning.armor)
    levels = tuning._asdict() | dodges | armors
    build = _with_enough_attacks(replace(build, attacks=build.attacks[: tuning.attacks]), tuning.attacks)
    build = _with_levels(build, lambda trait, level: levels.get(trait.key, level))
    return replace(build, health=OPEN.health_for(build))


def ready_made(build: Build, twist: Twist) -> Starter | None:
    """Returns the ready-made style that has this build's numbers, whatever its names."""
    return next((each for each in starters_for(twist) if _nameless(each.build) == _nameless(build)), None)


def _nameless(build: Build) -> Build:
    return replace(build, name="", attacks=tuple(replace(each, name="") for each in build.attacks))


def clamped(build: Build, twist: Twist) -> Build:
    """Moves each level just inside its limit, whatever the build then costs."""
    if not twist.limits:
        return build
    attacks = tuple(_of_an_allowed_kind(each, twist) for each in build.attacks)
    return _with_levels(replace(build, attacks=attacks), lambda trait, level: twist.limit_on(trait).nearest(level))


def _of_an_allowed_kind(attack: Attack, twist: Twist) -> Attack:
    attack_class = attack.attack_class if attack.attack_class in twist.classes else twist.classes[0]
    attack_type = attack.attack_type if attack.attack_type in twist.types else twist.types[0]
    return replace(attack, attack_class=attack_class, attack_type=attack_type)


def _with_levels(build: Build, change: Callable[[Trait, int], int]) -> Build:
    def levels(holder: Attack | Build, traits: tuple[Trait, ...]) -> dict[str, int]:
        return {trait.key: change(trait, holder.level(trait.key)) for trait in traits}

    attacks = (Attack.from_data(attack.to_data() | levels(attack, ATTACK_TRAITS)) for attack in build.attacks)
    return Build(build.name, tuple(attacks), **levels(build, BODY_TRAITS), chosen_look=build.chosen_look)


def _scaled(build: Build, share: float) -> Build:
    return _with_levels(build, lambda trait, level: max(round(level * share), trait.lowest))


def _with_one_attack(build: Build) -> Build:
    """Keeps only the largest attack, grown to cost what they all did."""
    cost = cost_of(build, budget=BUDGET)
    alone = replace(build, attacks=(max(build.attacks, key=attack_size),))
    return replace(build, attacks=_scaled(alone, cost.attack_cost / cost.largest).attacks)


def _with_enough_attacks(build: Build, fewest: int) -> Build:
    """Adds attacks up to `fewest`, and shrinks them all to cost what the build's own did."""
    if len(build.attacks) >= fewest:
        return build
    cost = cost_of(build, budget=BUDGET)
    share = largest_size_for(fewest, cost.attack_cost) / cost.largest
    return replace(build, attacks=_scaled(_with_more_attacks(build, fewest), share).attacks)


def _with_more_attacks(build: Build, fewest: int) -> Build:
    """Adds copies of the largest attack, of kinds that the build lacks."""
    attacks, rng = list(build.attacks), Random(build.name)
    kinds = [(each.attack_class, each.attack_type) for each in attacks]
    lacking = sorted(product(AttackClass, AttackType), key=lambda kind: (kind in kinds, rng.random()))
    for attack_class, attack_type in lacking[: max(fewest - len(attacks), 0)]:
        name = attack_name(rng, attack_class, attack_type, [each.name for each in attacks])
        largest = max(attacks, key=attack_size)
        attacks.append(replace(largest, name=name, attack_class=attack_class, attack_type=attack_type))
    return replace(build, attacks=tuple(attacks))


def _traded(attack: Attack, twist: Twist) -> Attack:
    size = attack_size(attack)
    levels = {trait.key: twist.limit_on(trait).nearest(attack.level(trait.key)) for trait in ATTACK_TRAITS}
    for trait in POWER, SPEED, ACCURACY:
        spare = size - sum(each.price * levels[each.key] for each in ATTACK_TRAITS)
        levels[trait.key] = twist.limit_on(trait).nearest(levels[trait.key] + spare // trait.price)
    return Attack.from_data(attack.to_data() | levels)
