"""The arithmetic of one shot and the timetable of a battle, shared by the engine and the exact odds."""

from array import array
from collections.abc import Iterable
from math import lcm
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gladiators.rules.build import Attack, Build

ROUNDS = 20
PLAIN_ROUNDS = 10
"""In a bout, the rounds after this many are championship rounds."""
ARMOR_WEIGHT = 5
LARGEST_SEED = 2**53 - 1
MOST_LUCK = 15

Rolls = TypeVar("Rolls", int, NDArray[np.int64])


def hit_sides(attack: Attack, dodge: int) -> int:
    """A roll of the attack's Accuracy or less, on a die of this many sides, hits."""
    return attack.accuracy + dodge


def hit_chance(attack: Attack, dodge: int) -> float:
    return attack.accuracy / hit_sides(attack, dodge)


def damage_sides(attack: Attack) -> int:
    return 2 * attack.power


def damage_through(roll: Rolls, power: int, armor: int) -> Rolls:
    return -(-roll * power // (power + ARMOR_WEIGHT * armor))


def damage_multiplier(round_number: int, bout: bool) -> int:
    """Returns what damage is multiplied by after armor. It doubles with each championship round."""
    return 1 << max(round_number - PLAIN_ROUNDS, 0) if bout else 1


def possible_damage(attack: Attack, armor: int) -> NDArray[np.int64]:
    """The damage of each face of the damage die."""
    return damage_through(np.arange(1, damage_sides(attack) + 1, dtype=np.int64), attack.power, armor)


def damage_chances(attack: Attack, armor: int, hit: float) -> "array[float]":
    """The chance of each amount from 0 up, for a shot with this chance to hit: `possible_damage`, counted."""
    power, sides, weight = attack.power, damage_sides(attack), attack.power + ARMOR_WEIGHT * armor
    most, face = damage_through(sides, power, armor), hit / sides
    # Any `power` amounts in a row take `weight` faces between them, as evenly as whole faces allow.
    faces, spare = divmod(weight, power)
    cycle = _mixed(array("d", [faces * face]), power - spare, array("d", [(faces + 1) * face]), spare)
    chances = (cycle[-1:] + cycle * 2)[: most + 1]
    chances[0], chances[most] = 1 - hit, (sides - (most - 1) * weight // power) * face
    return chances


def _mixed(early: "array[float]", earlies: int, late: "array[float]", lates: int) -> "array[float]":
    """Mixes so many of each evenly. As in Euclid's algorithm, the commoner is shared out among the rarer in turn."""
    while earlies and lates:
        if earlies > lates:
            late, earlies = early * (earlies // lates) + late, earlies % lates
        else:
            early, lates = early + late * (lates // earlies), lates % earlies
    return early * earlies if earlies else late * lates


def ticks_per_round(builds: Iterable[Build]) -> int:
    """Cuts a round so that every shot falls on a whole tick, which keeps time exact."""
    return lcm(*[attack.speed for build in builds for attack in build.attacks])


def round_timetable(build: Build, ticks: int) -> dict[int, list[int]]:
    """The attacks, by index and in listed order, that fire at each tick of any round."""
    timetable: dict[int, list[int]] = {}
    for index, attack in enumerate(build.attacks):
        step = ticks // attack.speed
        for tick in range(step, ticks + 1, step):
            timetable.setdefault(tick, []).append(index)
    return timetable


def healing_due(build: Build, tick: int, ticks: int) -> int:
    """Points of Regeneration that have fallen due up to and including this tick."""
    return build.regeneration * tick // ticks
