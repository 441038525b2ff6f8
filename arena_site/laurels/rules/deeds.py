"""What a player can have done, with as much of it as any laurel asks about."""

from dataclasses import dataclass

from titles.rules.classes import WeightClass


@dataclass(frozen=True, slots=True)
class WonABattle:
    chance: float
    """This was its chance before the battle."""
    health_left: int
    streak: int
    """This counts its gladiator's wins in a row, this one included."""
    beat_its_hunter: bool = False
    title_fights_that_night: int = 0
    """This counts its player's title wins on one fight night, this one included."""
    outguessed_the_favorite: bool = False
    """This says that it was the underdog in a title fight, and had the right guard."""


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
class MadeAPick:
    streak: int
    """This counts the player's right picks in a row, this one included. It is 0 if this one was wrong."""


@dataclass(frozen=True, slots=True)
class PickedANight:
    right: int
    wrong: int


@dataclass(frozen=True, slots=True)
class WonAMatch:
    twist: str
    loser: int | None
    """This is a player's id, or None for the house."""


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
class FinishedARun:
    wins: int
    beat_par: bool


@dataclass(frozen=True, slots=True)
class LentAGhost:
    players_beaten: int


@dataclass(frozen=True, slots=True)
class Learned:
    masters: frozenset[int]
    """These are the numbers of the chapters whose master the player has a star against."""
    stars: int


Deed = (
    WonABattle
    | FellTogether
    | MovedUp
    | TookATitle
    | EarnedABelt
    | MadeAPick
    | PickedANight
    | WonAMatch
    | WonAContest
    | WonASeason
    | AnsweredAPuzzle
    | FinishedARun
    | LentAGhost
    | Learned
)
