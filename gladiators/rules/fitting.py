"""Reshapes a build so that a twist allows it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from gladiators.rules.build import ACCURACY, ATTACK_TRAITS, BODY_TRAITS, POWER, SPEED, Attack, Build, Trait
from gladiators.rules.costs import BUDGET, attack_size, bill, health_with_the_rest
from gladiators.rules.starters import STARTERS, Starter
from gladiators.rules.twists import Twist

_FEW_ATTACKS = 6
"""So many fit every twist that allows more than one, at their lowest levels."""


def fitted(build: Build, twist: Twist) -> Build:
    """Keeps its style as far as it can: what a limit takes from an attack goes to its other traits."""
    if twist.allows(build):
        return build
    if len(build.attacks) > twist.most_attacks:
        build = _with_one_attack(build)
    for percent in range(100, -1, -1):
        smaller = _scaled(build, percent / 100)
        smaller = clamped(replace(smaller, attacks=tuple(_traded(each, twist) for each in smaller.attacks)), twist)
        if twist.allows(smaller):
            return replace(smaller, health=health_with_the_rest(smaller, twist.budget))
    return fitted(replace(build, attacks=build.attacks[:_FEW_ATTACKS]), twist)


@cache
def starters_for(twist: Twist) -> tuple[Starter, ...]:
    return tuple(replace(starter, build=fitted(starter.build, twist)) for starter in STARTERS)


def ready_made(build: Build, twist: Twist) -> Starter | None:
    """The style that this is, whatever its names."""
    return next((each for each in starters_for(twist) if _nameless(each.build) == _nameless(build)), None)


def _nameless(build: Build) -> Build:
    return replace(build, name="", attacks=tuple(replace(each, name="") for each in build.attacks))


def clamped(build: Build, twist: Twist) -> Build:
    """With each level moved just inside its limit, whatever the build then costs."""
    if not twist.limits:
        return build
    return _with_levels(build, lambda trait, level: _within(twist, trait, level))


def _within(twist: Twist, trait: Trait, level: int) -> int:
    return next((limit.nearest(level) for limit in twist.limits if limit.trait is trait), level)


def _with_levels(build: Build, change: Callable[[Trait, int], int]) -> Build:
    def levels(holder: Attack | Build, traits: tuple[Trait, ...]) -> dict[str, int]:
        return {trait.key: change(trait, holder.level(trait.key)) for trait in traits}

    attacks = (Attack.from_data(attack.to_data() | levels(attack, ATTACK_TRAITS)) for attack in build.attacks)
    return Build(build.name, tuple(attacks), **levels(build, BODY_TRAITS), chosen_look=build.chosen_look)


def _scaled(build: Build, share: float) -> Build:
    return _with_levels(build, lambda trait, level: max(round(level * share), trait.lowest))


def _with_one_attack(build: Build) -> Build:
    """The largest, grown to cost what they all did."""
    cost = bill(build, budget=BUDGET)
    alone = replace(build, attacks=(max(build.attacks, key=attack_size),))
    return replace(build, attacks=_scaled(alone, cost.attack_cost / cost.largest).attacks)


def _traded(attack: Attack, twist: Twist) -> Attack:
    size = attack_size(attack)
    levels = {trait.key: _within(twist, trait, attack.level(trait.key)) for trait in ATTACK_TRAITS}
    for trait in POWER, SPEED, ACCURACY:
        spare = size - sum(each.price * levels[each.key] for each in ATTACK_TRAITS)
        levels[trait.key] = _within(twist, trait, levels[trait.key] + spare // trait.price)
    return Attack.from_data(attack.to_data() | levels)
