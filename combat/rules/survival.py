"""One half of the exact odds: the chance that a target still stands under one attacker's fire.

The state is cumulative: entry d is the chance that the target stands with at most d damage. A shot is then one
convolution, healing is a shift, and the chance of standing is the last entry, with no sums to take.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from combat.rules import mechanics
from gladiators.rules.build import Attack, Build

Chances = NDArray[np.float64]

# Mass this small is dropped when Luck dice run out. It happens 15 times at most, far inside the promised 1e-9.
_NEGLIGIBLE = 1e-13

# np.correlate's dispatch costs as much as a short convolution, so call what it wraps.
_correlate: Any = getattr(np.correlate, "__wrapped__", np.correlate)


class _Gun:
    """One attack against one target. Kernels are reversed, ready for correlate, and cut at the target's Health."""

    __slots__ = ("hit", "on_hit", "shot")

    def __init__(self, attack: Attack, target: Build) -> None:
        damage = mechanics.possible_damage(attack, target.armor_against(attack))
        self.hit = mechanics.hit_chance(attack, target.dodge_against(attack))
        self.on_hit: Chances = np.bincount(damage)[: target.health][::-1] * (self.hit / len(damage))
        self.shot = self.on_hit.copy()
        self.shot[-1] = 1 - self.hit


class Survival:
    def __init__(self, attacker: Build, target: Build, luck: int, health: int) -> None:
        self._guns = _guns(attacker, target)
        self._size = size = target.health
        self._volleys: dict[tuple[_Gun, ...], tuple[Chances, Chances]] = {}
        self._healing = 0
        self.standing = 1.0
        dice = luck if any(gun.hit < 1 for gun in self._guns) else 0
        # A row for each number of dice left. Zeros before each row stand for "less than no damage".
        self._margin = min(size - 1, sum(len(gun.shot) - 1 for gun in self._guns))
        self._rows = np.zeros((dice + 1, self._margin + size))
        self._rows[dice, self._margin + size - health :] = 1
        self._dice = dice
        self._last_row = self._rows[0]
        self._damage = self._last_row[self._margin :]

    def volley(self, attacks: Sequence[int]) -> tuple[_Gun, ...]:
        """Prepares the attacks that fire at one moment, for `take`."""
        return tuple([self._guns[index] for index in attacks])

    def take(self, volley: tuple[_Gun, ...], healing: int) -> float:
        """Heals, takes a volley, and returns the chance of still standing. `healing` is the total due so far."""
        amount, self._healing = healing - self._healing, healing
        if self._dice:
            return self._take_with_luck(volley, amount)
        damage = self._damage
        if amount:
            kept = self._size - amount
            if kept > 0:
                damage[:kept] = damage[amount:]
            damage[max(kept, 0) :] = self.standing
        window, kernel = self._volleys.get(volley) or self._merge(volley)
        damage[:] = _correlate(window, kernel)
        self.standing = standing = damage.item(-1)
        return standing

    def _merge(self, volley: tuple[_Gun, ...]) -> tuple[Chances, Chances]:
        """Without Luck, shots of one moment are independent and fold into one kernel."""
        kernel = volley[0].shot
        for gun in volley[1:]:
            kernel = np.convolve(kernel, gun.shot)[-self._size :]
        merged = self._volleys[volley] = self._last_row[self._margin - len(kernel) + 1 :], kernel
        return merged

    def _take_with_luck(self, volley: tuple[_Gun, ...], healing: int) -> float:
        if healing:
            damage = self._rows[: self._dice + 1, self._margin :]
            kept = max(self._size - healing, 0)
            standing = damage[:, -1:].copy()
            damage[:, :kept] = damage[:, self._size - kept :]
            damage[:, kept:] = standing
        for gun in volley:
            self._shoot_with_luck(gun)
        self.standing = float(self._rows[: self._dice + 1, -1].sum())
        return self.standing

    def _shoot_with_luck(self, gun: _Gun) -> None:
        reach = len(gun.on_hit) - 1
        rows = self._rows[: self._dice + 1, self._margin - reach :]
        # All rows in one call: the zeros between them keep them apart.
        hits = _correlate(rows.ravel(), gun.on_hit, "full")[: rows.size].reshape(rows.shape)[:, reach:]
        damage = rows[:, reach:]
        missed = damage * (1 - gun.hit)
        rerolled = (hits[1:] + missed[1:]) * (1 - gun.hit)
        damage[:] = hits
        damage[:-1] += rerolled
        damage[0] += missed[0]
        while self._dice and damage[self._dice, -1] < _NEGLIGIBLE:
            self._dice -= 1


def _guns(attacker: Build, target: Build) -> list[_Gun]:
    """Attacks that are the same to this target share a gun."""
    shared: dict[tuple[int, ...], _Gun] = {}
    guns = []
    for attack in attacker.attacks:
        key = attack.accuracy, attack.power, target.dodge_against(attack), target.armor_against(attack)
        if key not in shared:
            shared[key] = _Gun(attack, target)
        guns.append(shared[key])
    return guns
