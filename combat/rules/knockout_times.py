"""One half of the exact odds: the chance that a target still stands under one attacker's fire.

The state is cumulative: the entry for damage d is the chance that the target stands with at most d damage. A shot is
then one convolution, healing is a shift, and the chance of standing is the last entry, with no sums to take.
Zeros before the state stand for less than no damage.

Making a view costs about as much as using it, so those for each volley and each amount of healing are made once.
"""

from typing import cast

from numpy import correlate, empty, frombuffer, zeros  # Names are imported, since `np.` is slow to look up.

from combat.rules import mechanics
from combat.rules.convolution import (
    BLOCK,
    ONE,
    ZERO,
    Chances,
    Row,
    View,
    band,
    in_whole_blocks,
    last_repeated,
    windows,
    windows_of_each,
)
from gladiators.rules.build import Build

Volley = tuple[int, ...]

# Luck is forgotten once a die is this unlikely to be left, which is far inside the promised 1e-9.
_NEGLIGIBLE = 1e-12


class PlainSurvival:
    """The target's survival against an attacker with no Luck dice."""

    def __init__(self, attacker: Build, target: Build, start: "Chances | Row", multiplier: int = 1) -> None:
        self._plain_shots = _damages(attacker, target)
        self._multiplier = multiplier
        self._volleys: dict[Volley, tuple[Chances, Chances, Chances]] = {}
        self._healings: dict[int, tuple[View, ...]] = {}
        self._size = size = in_whole_blocks(target.health)
        self._row = ZERO * (2 * size - len(start))
        self._row.frombytes(start.tobytes())
        self._blocks = windows(self._row, size, 0)
        self._state = cast(View, memoryview(self._row))[-target.health :]

    def multiply_damage(self, multiplier: int) -> None:
        """From now on, hits do so many times their plain damage."""
        self._multiplier = multiplier
        self._volleys.clear()

    def take(self, volley: Volley, healing: int) -> float:
        """Heals, takes a shot from each of these attacks, and returns the chance of still standing."""
        if healing:
            healed, hurt, top, standing = self._healings.get(healing) or self._shift(healing)
            healed[:] = hurt
            if healing > 1:  # The last entry stays as it is.
                top[:] = standing
        before, packed, shot = self._volleys.get(volley) or self._merge(volley)
        packed[...] = before
        packed.dot(shot, self._blocks)
        return self._state[-1]

    def _shift(self, healing: int) -> tuple[View, ...]:
        state = self._state
        top = state[-healing:]
        standing = last_repeated(self._row, len(top)) if healing > 1 else top
        views = self._healings[healing] = state[:-healing], state[healing:], top, standing
        return views

    def _merge(self, volley: Volley) -> tuple[Chances, Chances, Chances]:
        """Without Luck, shots of one moment are independent and fold into one."""
        damage, health = self._plain_shots[volley[0]], len(self._state)
        for attack in volley[1:]:
            # `correlate` with one row reversed is faster than `np.convolve`.
            damage = correlate(damage, self._plain_shots[attack][::-1], "full")[:health]
        damage = _multiplied(damage, self._multiplier, health)
        before = windows(self._row, self._size, len(damage) - 1)
        merged = self._volleys[volley] = before, empty(before.shape), band(damage)
        return merged


class LuckySurvival:
    """The target's survival against Luck. The state has a row for each number of dice that the attacker has left."""

    def __init__(self, attacker: Build, target: Build, health: int, dice: int) -> None:
        self._attacker, self._target = attacker, target
        self._out_of_luck: PlainSurvival | None = None
        self._healings: dict[int, tuple[Chances, ...]] = {}
        rows, size = dice + 1, in_whole_blocks(target.health)
        self._rows = zeros((rows, size))
        self._rows[dice, -health:] = 1
        self._state = self._rows[:, -target.health :]
        self._standing = self._rows[:, -1]
        self._padded = zeros((rows, 2 * size))
        self._healed = self._padded[:, size:]
        # This holds every row as it is if the shot misses, and then every row as it is if it hits.
        self._outcomes = empty((2 * rows, size))
        self._missed, self._hit_blocks = self._outcomes[:rows], self._outcomes[rows:].reshape(-1, BLOCK)
        self._plain_hits = _damages(attacker, target, given_a_hit=True)
        self._dice_left = [
            _dice_left(mechanics.hit_chance(attack, target.dodge_against(attack)), dice) for attack in attacker.attacks
        ]
        self.multiply_damage(1)

    def multiply_damage(self, multiplier: int) -> None:
        """From now on, hits do so many times their plain damage."""
        if self._out_of_luck:
            self._out_of_luck.multiply_damage(multiplier)
            return
        self._multiplier = multiplier
        self._shots = []
        for plain, dice_left in zip(self._plain_hits, self._dice_left, strict=True):
            damage = _multiplied(plain, multiplier, self._target.health)
            before = windows_of_each(self._padded, self._rows.shape[1], len(damage) - 1)
            packed = empty(before.shape)
            self._shots.append((before, packed, packed.reshape(len(self._hit_blocks), -1), band(damage), dice_left))

    def take(self, volley: Volley, healing: int) -> float:
        """Heals, takes a shot from each of these attacks, and returns the chance of still standing."""
        if self._out_of_luck:
            return self._out_of_luck.take(volley, healing)
        for attack in volley:
            if healing:
                healed, hurt, top, standing = self._healings.get(healing) or self._shift(healing)
                healed[...] = hurt
                top[...] = standing
                self._missed[...] = self._healed
                healing = 0
            else:
                self._missed[...] = self._healed[...] = self._rows
            before, packed, by_block, shot, dice_left = self._shots[attack]
            packed[...] = before
            by_block.dot(shot, self._hit_blocks)
            dice_left.dot(self._outcomes, self._rows)
        by_dice_left: list[float] = self._standing.tolist()
        still_standing = sum(by_dice_left)
        if still_standing - by_dice_left[0] < _NEGLIGIBLE:
            self._out_of_luck = PlainSurvival(self._attacker, self._target, self._state[0], self._multiplier)
        return still_standing

    def _shift(self, healing: int) -> tuple[Chances, ...]:
        state, healed = self._state, self._healed[:, -self._target.health :]
        views = self._healings[healing] = healed[:, :-healing], state[:, healing:], healed[:, -healing:], state[:, -1:]
        return views


def survival(attacker: Build, target: Build, dice: int, health: int) -> PlainSurvival | LuckySurvival:
    """Starts from the attacker's Luck dice and the target's health."""
    if dice and any(map(target.dodge_against, attacker.attacks)):
        return LuckySurvival(attacker, target, health, dice)
    return PlainSurvival(attacker, target, ONE * health)


def _damages(attacker: Build, target: Build, given_a_hit: bool = False) -> list[Chances]:
    """For a shot of each attack, the chance of each amount of damage that the target could survive."""
    damages = []
    for attack in attacker.attacks:
        hit = 1 if given_a_hit else mechanics.hit_chance(attack, target.dodge_against(attack))
        damages.append(frombuffer(mechanics.damage_chances(attack, target.armor_against(attack), hit)[: target.health]))
    return damages


def _multiplied(damage: Chances, multiplier: int, health: int) -> Chances:
    """Moves each chance to so many times its damage, dropping those that the target could no longer survive."""
    if multiplier == 1:
        return damage
    survived = damage[: -(-health // multiplier)]
    spread = zeros((len(survived) - 1) * multiplier + 1)
    spread[::multiplier] = survived
    return spread


def _dice_left(hit: float, dice: int) -> Chances:
    """The matrix has a row for each number of dice after a shot, and columns for those before a miss or a hit."""
    miss, rows = 1 - hit, dice + 1
    chances = zeros((rows, 2 * rows))
    flat, diagonal = chances.ravel(), 2 * rows + 1
    flat[0] = miss  # There is no die to spend.
    flat[1 : dice * diagonal : diagonal] = miss * miss
    flat[rows + 1 : dice * diagonal : diagonal] = miss * hit
    flat[rows::diagonal] = hit
    return chances
