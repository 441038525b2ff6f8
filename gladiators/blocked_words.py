"""Applies the arena's blocked words to a build or a name."""

from dataclasses import replace
from random import Random

from arena_site.accounts.blocking import REFUSAL, WordFilter
from gladiators.rules import invented_names, names
from gladiators.rules.build import Build

_MOST_TRIES = 20


def refusal_of_name(name: str) -> str:
    """Returns why a contest or a club cannot have this name, or "" if it can. A gladiator's rules apply."""
    if fault := names.name_fault(name) or names.fault_as_seen(name, names.name_fault):
        return fault[1]
    return str(REFUSAL) if WordFilter().blocks(name) else ""


def has_blocked_words(build: Build, motto: str, words: WordFilter) -> bool:
    return any(map(words.blocks, (build.name, motto, *(attack.name for attack in build.attacks))))


def renamed_if_blocked(build: Build, words: WordFilter, rng: Random) -> Build:
    """Makes up new names in place of blocked ones, for a build whose names were made up."""
    attacks = list(build.attacks)
    name = build.name
    for _try in range(_MOST_TRIES):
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
    """Links carry their own names and are stored nowhere, so blocked words are taken out as one opens.

    The stand-ins are names like any other, which go into build files and logs, so they are not translated.
    """
    attacks = tuple(
        replace(attack, name=f"Unnamed move {number}") if words.blocks(attack.name) else attack
        for number, attack in enumerate(build.attacks, 1)
    )
    return replace(build, name="Unnamed gladiator" if words.blocks(build.name) else build.name, attacks=attacks)
