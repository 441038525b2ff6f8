"""The search for a good build, by exact odds. It is bounded by builds tried, so a seed always gives the same one."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from combat.rules.odds import exact_odds
from gladiators.rules.build import ATTACK_TRAITS, BODY_TRAITS, HEALTH, POWER, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, attack_size, cost_of
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twist_fitting import clamped, fitted
from gladiators.rules.twists import Twist

# One climb can stall on a poor style, so several set out and the best goes on.
_CLIMBS = 4
_STEPS_IN_POINTS = (4, 8, 12, 24, 48)

Found = TypeVar("Found")
Search = Generator[None, None, Found]
"""A search pauses after each build that it tries, so that a worker can put an hour first."""


def best_reply(opponents: Sequence[Build], rng: Random, effort: int, *, bout: bool, twist: Twist) -> Build:
    return outcome_of(search(lambda build: lead(build, opponents, bout=bout), rng, effort, twist=twist))


def search(
    worth: Callable[[Build], float], rng: Random, effort: int, *, twist: Twist, starts: Sequence[Build] = ()
) -> Search[Build]:
    """Climbs hills through `effort` builds, from `starts` if given. It finds a good build, and perhaps not the best."""

    def climb(score: float, build: Build, tries: int) -> Search[tuple[float, Build]]:
        for _ in range(tries):
            candidate = _neighbour(build, rng, twist)
            if (found := worth(candidate)) >= score:
                score, build = found, candidate
            yield
        return score, build

    scouts = []
    for number in range(_CLIMBS):
        start = fitted(starts[number] if number < len(starts) else generate_build(rng), twist)
        scouts.append((yield from climb(worth(start), start, effort // (2 * _CLIMBS))))
    _, best = yield from climb(*max(scouts, key=lambda scout: scout[0]), effort // 2)
    attacks = tuple(replace(attack, name=f"Move {number}") for number, attack in enumerate(best.attacks, 1))
    return replace(best, attacks=attacks)


def outcome_of(searching: Search[Found]) -> Found:
    """Runs a search to its end, for a caller that has no need to pause."""
    try:
        while True:
            next(searching)
    except StopIteration as end:
        found: Found = end.value
        return found


def lead(build: Build, opponents: Sequence[Build], *, bout: bool) -> float:
    """Returns the build's chances to win less its chances to lose, added up over the opponents, without Luck."""
    # An opponent may be listed several times, but its odds are worked out once.
    odds = {each: exact_odds(build, each, bout=bout) for each in set(opponents)}
    return sum(odds[each].first - odds[each].second for each in opponents)


def _neighbour(build: Build, rng: Random, twist: Twist) -> Build:
    """A legal build a few changes away. Health takes up the difference."""
    while True:
        changed = build
        for change in rng.choices(_CHANGES, k=rng.randint(1, 3)):
            changed = change(changed, rng)
        changed = clamped(_with_free_power(clamped(changed, twist)), twist)
        changed = replace(changed, health=twist.health_for(changed))
        if twist.allows(changed) and changed != build:
            return changed


def _with_free_power(build: Build) -> Build:
    largest = cost_of(build, budget=BUDGET).largest
    attacks = (replace(a, power=a.power + (largest - attack_size(a)) // POWER.price) for a in build.attacks)
    return replace(build, attacks=tuple(attacks))


def _step(rng: Random, price: int) -> int:
    return rng.choice((-1, 1)) * max(rng.choice(_STEPS_IN_POINTS) // price, 1)


def _change_body(build: Build, rng: Random) -> Build:
    trait = rng.choice([trait for trait in BODY_TRAITS if trait is not HEALTH])
    level = max(build.level(trait.key) + _step(rng, trait.price), trait.lowest)
    return Build.from_data(build.to_data() | {trait.key: level})


def _resize_attacks(build: Build, rng: Random) -> Build:
    trait = rng.choice(ATTACK_TRAITS)
    step = _step(rng, trait.price)
    levels = [{trait.key: max(attack.level(trait.key) + step, trait.lowest)} for attack in build.attacks]
    attacks = (Attack.from_data(attack.to_data() | level) for attack, level in zip(build.attacks, levels, strict=True))
    return replace(build, attacks=tuple(attacks))


def _reshape_attack(build: Build, rng: Random) -> Build:
    """Trades one attack's Power for another of its traits, or back."""
    attack, *others = rng.sample(build.attacks, len(build.attacks))
    trait = rng.choice([trait for trait in ATTACK_TRAITS if trait is not POWER])
    step = max(_step(rng, trait.price), trait.lowest - attack.level(trait.key))
    power = max(attack.power - step * trait.price // POWER.price, POWER.lowest)
    attack = Attack.from_data(attack.to_data() | {trait.key: attack.level(trait.key) + step, POWER.key: power})
    return replace(build, attacks=(attack, *others))


def _change_kind(build: Build, rng: Random) -> Build:
    attack, *others = rng.sample(build.attacks, len(build.attacks))
    attack = replace(attack, attack_class=rng.choice(list(AttackClass)), attack_type=rng.choice(list(AttackType)))
    return replace(build, attacks=(attack, *others))


def _add_or_drop_attack(build: Build, rng: Random) -> Build:
    attack, *others = rng.sample(build.attacks, len(build.attacks))
    return replace(build, attacks=tuple(others) if others and rng.random() < 0.5 else (attack, attack, *others))


# The body has the most traits, so it comes up the most.
_CHANGES: tuple[Callable[[Build, Random], Build], ...] = (
    _change_body,
    _change_body,
    _change_body,
    _change_body,
    _resize_attacks,
    _reshape_attack,
    _resize_attacks,
    _reshape_attack,
    _change_kind,
    _add_or_drop_attack,
)
