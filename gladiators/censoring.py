"""Links carry their own names and are stored nowhere, so the operator's blocked words are applied as one opens."""

from dataclasses import replace

from arena_site.accounts.blocking import WordFilter
from gladiators.rules.build import Build


def censored(build: Build, words: WordFilter) -> Build:
    attacks = tuple(
        replace(attack, name=f"Unnamed move {number}") if words.blocks(attack.name) else attack
        for number, attack in enumerate(build.attacks, 1)
    )
    return replace(build, name="Unnamed gladiator" if words.blocks(build.name) else build.name, attacks=attacks)
