"""The operator's blocked words, applied to a build or a name."""

from dataclasses import replace
from random import Random

from arena_site.accounts.blocking import REFUSAL, WordFilter
from gladiators.rules import invented_names, names
from gladiators.rules.build import Build

_MOST_TRIES = 20


def refusal_of_name(name: str) -> str:
    """For a contest's or a club's, which follows the rules of a gladiator's. Empty if it will do."""
    if fault := names.name_fault(name) or names.fault_as_seen(name, names.name_fault):
        return fault[1]
    return REFUSAL if WordFilter().blocks(name) else ""


def has_blocked_words(build: Build, motto: str, words: WordFilter) -> bool:
    return any(map(words.blocks, (build.name, motto, *(attack.name for attack in build.attacks))))


def renamed_if_blocked(build: Build, words: WordFilter, rng: Random) -> Build:
    """For a build whose names were made up, and so can be made up again."""
    attacks = list(build.attacks)
    name = build.name
    for _ in range(_MOST_TRIES):
        if not has_blocked_words(build, "", words):
            break
        if words.blocks(name):
            name = invented_names.gladiator_name(rng)
        for index, attack in enumerate(attacks):
            if words.blocks(attack.name):
                taken = [each.name for each in attacks]
                fresh = invented_names.attack_name(rng, attack.attack_class, attack.attack_type, taken)
                attacks[index] = replace(attack, name=fresh)
        build = replace(build, name=name, attacks=tuple(attacks))
    return censored(build, words)


def censored(build: Build, words: WordFilter) -> Build:
    """Links carry their own names and are stored nowhere, so blocked words are taken out as one opens."""
    attacks = tuple(
        replace(attack, name=f"Unnamed move {number}") if words.blocks(attack.name) else attack
        for number, attack in enumerate(build.attacks, 1)
    )
    return replace(build, name="Unnamed gladiator" if words.blocks(build.name) else build.name, attacks=attacks)
