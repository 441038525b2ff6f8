"""What happens in a battle. Fighters are 0 (the first) and 1 (the second)."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import Any


class Result(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Outcome(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DOUBLE_KNOCKOUT = "double_knockout"
    TIMEOUT = "timeout"

    @property
    def winner(self) -> int | None:
        return {Outcome.FIRST: 0, Outcome.SECOND: 1}.get(self)

    def result_for(self, fighter: int) -> Result:
        if self.winner is None:
            return Result.DRAW
        return Result.WIN if self.winner == fighter else Result.LOSS


@dataclass(frozen=True, slots=True)
class Shot:
    time: Fraction
    fighter: int
    attack: int
    luck: bool
    roll: int
    """The damage roll before armor; 0 for a miss."""
    damage: int
    health: int
    """The target's health after the shot."""
    multiplier: int = 1
    """The multiplier of the shot's championship round, which `damage` includes."""

    @property
    def hit(self) -> bool:
        return self.roll > 0

    @property
    def through_armor(self) -> int:
        return self.damage // self.multiplier

    @property
    def stopped(self) -> int:
        return self.roll - self.through_armor

    def to_data(self) -> dict[str, Any]:
        data = {
            "event": "shot",
            "time": str(self.time),
            "fighter": self.fighter,
            "attack": self.attack,
            "hit": self.hit,
            "luck": self.luck,
            "roll": self.roll,
            "damage": self.damage,
            "health": self.health,
        }
        return data | {"multiplier": self.multiplier} if self.multiplier > 1 else data


@dataclass(frozen=True, slots=True)
class Heal:
    """All the health a fighter regained since the last moment with a shot in it."""

    time: Fraction
    fighter: int
    amount: int
    health: int

    def to_data(self) -> dict[str, Any]:
        return {
            "event": "heal",
            "time": str(self.time),
            "fighter": self.fighter,
            "amount": self.amount,
            "health": self.health,
        }


Event = Shot | Heal


@dataclass(frozen=True, slots=True)
class BattleReport:
    outcome: Outcome
    health: tuple[int, int]
    events: tuple[Event, ...]

    @property
    def time(self) -> Fraction:
        return self.events[-1].time

    @property
    def rounds(self) -> int:
        return ceil(self.time)

    @property
    def shots(self) -> int:
        return sum(isinstance(event, Shot) for event in self.events)

    def to_data(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "time": str(self.time),
            "health": list(self.health),
            "shots": self.shots,
            "events": [event.to_data() for event in self.events],
        }
