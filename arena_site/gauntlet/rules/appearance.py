"""How a runner is shown. Its look and its attacks' names follow from its own name, so they stay as it grows."""

from dataclasses import replace
from random import Random

from gladiators.rules.build import Attack, Build
from gladiators.rules.invented_names import attack_name
from gladiators.rules.looks import Look


def dressed(build: Build) -> Build:
    attacks: list[Attack] = []
    for place, attack in enumerate(build.attacks):
        taken = [each.name for each in attacks]
        name = attack_name(Random(f"{build.name} {place}"), attack.attack_class, attack.attack_type, taken)
        attacks.append(replace(attack, name=name))
    return replace(build, attacks=tuple(attacks), chosen_look=Look.from_names([build.name]))
