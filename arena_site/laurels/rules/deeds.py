"""What a player can have done, with as much of it as any laurel asks about."""

from dataclasses import dataclass

from titles.rules.classes import WeightClass


@dataclass(frozen=True, slots=True)
class WonABattle:
    chance: float
    """Beforehand."""
    health_left: int
    streak: int
    """Its gladiator's wins running, this one included."""
    beat_its_hunter: bool = False
    title_fights_that_night: int = 0
    """That its player has won on a fight night, this one included."""


@dataclass(frozen=True, slots=True)
class FellTogether:
    pass


@dataclass(frozen=True, slots=True)
class MovedUp:
    weight_class: WeightClass


@dataclass(frozen=True, slots=True)
class TookATitle:
    weight_class: WeightClass
    from_a_player: bool = False
    by_an_heir: bool = False


@dataclass(frozen=True, slots=True)
class EarnedABelt:
    pass


@dataclass(frozen=True, slots=True)
class WonATie:
    twist: str
    loser: int | None
    """A player's id, or None for the house."""


@dataclass(frozen=True, slots=True)
class WonAContest:
    kind: str
    is_daily: bool = False


@dataclass(frozen=True, slots=True)
class WonASeason:
    pass


@dataclass(frozen=True, slots=True)
class AnsweredAPuzzle:
    score: int
    par: int
    stars: int
    streak: int


@dataclass(frozen=True, slots=True)
class Learned:
    masters: frozenset[int]
    """The numbers of the chapters whose master has a star."""
    stars: int


Deed = (
    WonABattle
    | FellTogether
    | MovedUp
    | TookATitle
    | EarnedABelt
    | WonATie
    | WonAContest
    | WonASeason
    | AnsweredAPuzzle
    | Learned
)
