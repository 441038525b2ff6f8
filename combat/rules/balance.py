"""A search for strong builds by exact odds, to show what the rules reward."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from random import Random
from statistics import fmean

from combat.rules.mechanics import ROUNDS
from combat.rules.odds import Odds, exact_odds
from gladiators.rules.build import ATTACK_TRAITS, BODY_TRAITS, HEALTH, POWER, Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, attack_size, bill, health_with_the_rest, points
from gladiators.rules.styles import generate_build

# One climb can stall on a poor style, so several set out and the best goes on.
_CLIMBS = 4
_STEPS_IN_POINTS = (4, 8, 12, 24, 48)


@dataclass(frozen=True, slots=True)
class Reply:
    """The best build found against one opponent, or against the whole field if there is none."""

    opponent: Build | None
    build: Build
    odds: Odds
    field_odds: Odds


@dataclass(frozen=True, slots=True)
class Report:
    replies: tuple[Reply, ...]
    endings: dict[str, Odds]
    """Average odds, by kind of pairing."""


def study(field: Sequence[Build], seed: int, effort: int) -> Report:
    """Tries `effort` builds against each of a field of two or more, and as many against them all."""
    rng = Random(seed)
    replies = []
    for opponent in (*field, None):
        opponents = [opponent] if opponent else field
        build = best_reply(opponents, rng, effort)
        replies.append(Reply(opponent, build, _against(build, opponents), _against(build, field)))
    found = [reply.build for reply in replies]
    pairings: dict[str, Iterable[tuple[Build, Build]]] = {
        "starters": combinations(field, 2),
        "replies_against_starters": product(found, field),
        "replies": combinations(found, 2),
    }
    endings = {kind: average([exact_odds(*pair) for pair in pairs]) for kind, pairs in pairings.items()}
    return Report(tuple(replies), endings)


def best_reply(opponents: Sequence[Build], rng: Random, effort: int) -> Build:
    """Hill climbing on wins less losses, so the best found and not the best there is."""

    def climb(build: Build, tries: int) -> tuple[float, Build]:
        score = _lead(build, opponents)
        for _ in range(tries):
            candidate = _neighbour(build, rng)
            if (lead := _lead(candidate, opponents)) >= score:
                score, build = lead, candidate
        return score, build

    scouts = [climb(generate_build(rng), effort // (2 * _CLIMBS)) for _ in range(_CLIMBS)]
    _, best = climb(max(scouts, key=lambda scout: scout[0])[1], effort // 2)
    attacks = tuple(replace(attack, name=f"Move {number}") for number, attack in enumerate(best.attacks, 1))
    return replace(best, attacks=attacks)


def average(odds: Sequence[Odds]) -> Odds:
    """The odds of a battle picked at random from several."""
    outcomes = zip(*((one.first, one.second, one.double_knockout, one.timeout) for one in odds), strict=True)
    first, second, double_knockout, timeout = map(fmean, outcomes)
    by_round = zip(*(one.knockout_by_round for one in odds), strict=True)
    return Odds(first, second, double_knockout, timeout, tuple(map(fmean, by_round)))


def over_by(odds: Odds, share: float) -> int:
    """The first round by whose end this share of battles is over."""
    over = 0.0
    for number, chance in enumerate(odds.knockout_by_round, 1):
        over += chance
        if over >= share:
            return number
    return ROUNDS


def spending(build: Build) -> dict[str, int]:
    """Points by trait. The attack traits are those of the largest attack, which sets the price of the others."""
    cost, largest = bill(build), max(build.attacks, key=attack_size)
    on_attack = {trait.key: trait.price * largest.level(trait.key) for trait in ATTACK_TRAITS}
    return on_attack | {"extra_attacks": cost.extra_cost} | {trait.key: spent for trait, spent in cost.body}


def _against(build: Build, opponents: Sequence[Build]) -> Odds:
    return average([exact_odds(build, opponent) for opponent in opponents])


def _lead(build: Build, opponents: Sequence[Build]) -> float:
    return sum(odds.first - odds.second for odds in (exact_odds(build, opponent) for opponent in opponents))


def _neighbour(build: Build, rng: Random) -> Build:
    """A legal build a few changes away. Health takes up the difference."""
    while True:
        changed = build
        for change in rng.choices(_CHANGES, k=rng.randint(1, 3)):
            changed = change(changed, rng)
        changed = _with_free_power(changed)
        changed = replace(changed, health=health_with_the_rest(changed))
        if points(changed) <= BUDGET and changed != build:
            return changed


def _with_free_power(build: Build) -> Build:
    largest = bill(build).largest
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
    *[_change_body] * 4,
    *[_resize_attacks, _reshape_attack] * 2,
    _change_kind,
    _add_or_drop_attack,
)
