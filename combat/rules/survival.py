"""One half of the exact odds: the chance that a target still stands under one attacker's fire.

The state is cumulative: the entry for damage d is the chance that the target stands with at most d damage. A shot is
then one convolution, healing is a shift, and the chance of standing is the last entry, with no sums to take.
Zeros before the state stand for less than no damage.
"""

from array import array
from typing import cast

import numpy as np

from combat.rules import mechanics
from combat.rules.convolution import ZERO, Row, band, convolved, in_whole_blocks, windows, windows_of_each
from combat.rules.convolution import Chances as Chances  # released here
from gladiators.rules.build import Attack, Build

Volley = tuple[int, ...]

# Luck is forgotten once a die is this unlikely to be left, which is far inside the promised 1e-9.
_NEGLIGIBLE = 1e-12


class PlainSurvival:
    """Against an attacker with no Luck dice."""

    def __init__(self, attacker: Build, target: Build, start: Chances | memoryview, multiplier: int = 1) -> None:
        self._plain_shots = [_damage(attack, target, _hit_chance(attack, target)) for attack in attacker.attacks]
        self._multiplier = multiplier
        self._volleys: dict[Volley, tuple[Chances, Chances]] = {}
        self._full_health = target.health
        self._size = size = in_whole_blocks(target.health)
        self._row = ZERO * (2 * size - len(start)) + array("d", start.tobytes())
        self._blocks = windows(self._row, size, 0)
        self._state = cast("memoryview[float]", memoryview(self._row))[-target.health :]

    def multiply_damage(self, multiplier: int) -> None:
        """From now on, hits do so many times their plain damage."""
        self._multiplier = multiplier
        self._volleys.clear()

    def take(self, volley: Volley, healing: int) -> float:
        """Heals, takes a shot from each of these attacks, and returns the chance of still standing."""
        state = self._state
        if healing:
            state[:-healing] = state[healing:]
            if healing > 1:  # the last entry stays as it is
                tail = state[-healing:]
                tail[:] = array("d", [state[-1]]) * len(tail)
        before, shot = self._volleys.get(volley) or self._merge(volley)
        before.copy().dot(shot, self._blocks)
        return state[-1]

    def _merge(self, volley: Volley) -> tuple[Chances, Chances]:
        """Without Luck, shots of one moment are independent and fold into one."""
        damage = self._plain_shots[volley[0]]
        for attack in volley[1:]:
            damage = convolved(damage, self._plain_shots[attack], self._full_health)
        damage = _multiplied(damage, self._multiplier, self._full_health)
        merged = self._volleys[volley] = windows(self._row, self._size, len(damage) - 1), band(damage)
        return merged


class LuckySurvival:
    """The state has a row for each number of Luck dice that the attacker has left."""

    def __init__(self, attacker: Build, target: Build, health: int, dice: int) -> None:
        self._attacker, self._target = attacker, target
        self._out_of_luck: PlainSurvival | None = None
        rows, size = dice + 1, in_whole_blocks(target.health)
        self._rows = np.zeros((rows, size))
        self._rows[dice, -health:] = 1
        self._state = self._rows[:, -target.health :]
        self._standing = self._rows[:, -1]
        # Every row as it is if the shot misses, then every row as it is if it hits.
        self._scratch = scratch = np.zeros((2 * rows, 2 * size))
        self._outcomes = scratch[:, size:]
        self._missed = scratch[:rows, -target.health :]
        self._hit_blocks = windows_of_each(scratch, size, 0)[:, rows:]
        self._plain_shots = [
            (_damage(attack, target, 1), _dice_left(_hit_chance(attack, target), dice)) for attack in attacker.attacks
        ]
        self.multiply_damage(1)

    def multiply_damage(self, multiplier: int) -> None:
        """From now on, hits do so many times their plain damage."""
        if self._out_of_luck:
            self._out_of_luck.multiply_damage(multiplier)
            return
        self._multiplier = multiplier
        self._shots = []
        rows, size = self._rows.shape
        for plain, dice_left in self._plain_shots:
            damage = _multiplied(plain, multiplier, self._target.health)
            before = windows_of_each(self._scratch, size, len(damage) - 1)[:, :rows]
            self._shots.append((before, band(damage), dice_left))

    def take(self, volley: Volley, healing: int) -> float:
        """Heals, takes a shot from each of these attacks, and returns the chance of still standing."""
        if self._out_of_luck:
            return self._out_of_luck.take(volley, healing)
        for attack in volley:
            if healing:
                self._missed[:, :-healing] = self._state[:, healing:]
                self._missed[:, -healing:] = self._state[:, -1:]
                healing = 0
            else:
                self._missed[:] = self._state
            before, shot, dice_left = self._shots[attack]
            np.matmul(before, shot, self._hit_blocks)
            np.matmul(dice_left, self._outcomes, self._rows)
        by_dice_left: list[float] = self._standing.tolist()
        standing = sum(by_dice_left)
        if standing - by_dice_left[0] < _NEGLIGIBLE:
            self._out_of_luck = PlainSurvival(self._attacker, self._target, self._state[0], self._multiplier)
        return standing


def survival(attacker: Build, target: Build, dice: int, health: int) -> PlainSurvival | LuckySurvival:
    """Starts from the attacker's Luck dice and the target's health."""
    if dice and any(map(target.dodge_against, attacker.attacks)):
        return LuckySurvival(attacker, target, health, dice)
    return PlainSurvival(attacker, target, memoryview(array("d", [1.0]) * health))


def _hit_chance(attack: Attack, target: Build) -> float:
    return mechanics.hit_chance(attack, target.dodge_against(attack))


def _damage(attack: Attack, target: Build, hit: float) -> Row:
    """The chance of each amount of damage that the target could survive, from a shot with this chance to hit."""
    return mechanics.damage_chances(attack, target.armor_against(attack), hit)[: target.health]


def _multiplied(damage: Row, multiplier: int, health: int) -> Row:
    """The same chances, each for so many times the damage, less those that the target could no longer survive."""
    if multiplier == 1:
        return damage
    survived = damage[: -(-health // multiplier)]
    spread = ZERO * ((len(survived) - 1) * multiplier + 1)
    spread[::multiplier] = survived
    return spread


def _dice_left(hit: float, dice: int) -> Chances:
    """A row for each number of dice after a shot; a column for each number before a miss, then before a hit."""
    miss, rows = 1 - hit, dice + 1
    chances = np.zeros((rows, 2 * rows))
    flat, diagonal = chances.ravel(), 2 * rows + 1
    flat[0] = miss  # with no die to spend
    flat[1 : dice * diagonal : diagonal] = miss * miss
    flat[rows + 1 : dice * diagonal : diagonal] = miss * hit
    flat[rows::diagonal] = hit
    return chances
