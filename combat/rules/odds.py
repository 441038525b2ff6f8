"""Exact odds. Neither fighter's shots depend on the other's, so the two knock-out times are independent."""

from dataclasses import dataclass
from fractions import Fraction

from combat.rules import mechanics
from combat.rules.engine import check_luck
from combat.rules.events import Outcome
from combat.rules.mechanics import healing_due
from combat.rules.survival import survival
from gladiators.rules.build import Build

# Once the battle is this unlikely to be still going, the rest cannot move any chance by the promised 1e-9.
_SURELY_OVER = 2e-10
_THE_START = Fraction(0)


@dataclass(frozen=True, slots=True)
class Odds:
    first: float
    second: float
    double_knockout: float
    timeout: float
    knockout_by_round: tuple[float, ...]
    """The chance that a knock-out of either kind ends the battle in each round. With `timeout` they add up to 1."""

    @property
    def draw(self) -> float:
        return self.double_knockout + self.timeout

    def of(self, outcome: Outcome) -> float:
        return float(getattr(self, outcome.value))

    def to_data(self) -> dict[str, object]:
        chances = {outcome.value: self.of(outcome) for outcome in Outcome}
        return {**chances, "knockout_by_round": list(self.knockout_by_round)}


@dataclass(frozen=True, slots=True)
class Position:
    """A battle just after all the shots of one moment."""

    time: Fraction
    health: tuple[int, int]
    luck: tuple[int, int]


def exact_odds(first: Build, second: Build, luck: tuple[int, int] = (0, 0), bout: bool = False) -> Odds:
    """A `bout` has championship rounds."""
    return odds_from(first, second, Position(_THE_START, (first.health, second.health), luck), bout)


def odds_from(first: Build, second: Build, position: Position, bout: bool = False) -> Odds:
    """The odds from a position in which both still stand."""
    check_luck(position.luck)
    ticks = mechanics.ticks_per_round((first, second))
    start = position.time.numerator * ticks // position.time.denominator
    first_side = survival(second, first, position.luck[1], position.health[0])
    second_side = survival(first, second, position.luck[0], position.health[1])
    at_first, at_second = mechanics.round_timetable(second, ticks), mechanics.round_timetable(first, ticks)
    moments = [
        (moment, tuple(at_first.get(moment, ())), tuple(at_second.get(moment, ())))
        for moment in sorted(at_first | at_second)
    ]
    first_healed, second_healed = healing_due(first, start, ticks), healing_due(second, start, ticks)

    first_wins = second_wins = both_fall = 0.0
    first_stands = second_stands = going = 1.0
    by_round = [0.0] * mechanics.ROUNDS
    for rounds_done in range(start // ticks, mechanics.ROUNDS):
        going_before = going
        if (multiplier := mechanics.damage_multiplier(rounds_done + 1, bout)) > 1:
            first_side.multiply_damage(multiplier)
            second_side.multiply_damage(multiplier)
        for moment, on_first, on_second in moments:
            tick = rounds_done * ticks + moment
            if tick <= start:
                continue
            first_falls = second_falls = 0.0
            if on_first:
                due = healing_due(first, tick, ticks)
                left = first_side.take(on_first, due - first_healed)
                first_falls, first_stands, first_healed = first_stands - left, left, due
            if on_second:
                due = healing_due(second, tick, ticks)
                left = second_side.take(on_second, due - second_healed)
                second_falls, second_stands, second_healed = second_stands - left, left, due
            first_wins += second_falls * first_stands
            second_wins += first_falls * second_stands
            both_fall += first_falls * second_falls
            going = first_stands * second_stands
            if going < _SURELY_OVER:
                break
        by_round[rounds_done] = _chance(going_before - going)
        if going < _SURELY_OVER:
            going = 0.0
            break
    return Odds(_chance(first_wins), _chance(second_wins), _chance(both_fall), _chance(going), tuple(by_round))


def _chance(value: float) -> float:
    """Rounds off the float noise that would make a certainty look like a near thing."""
    return int(value * 1e12 + 0.5) / 1e12 if 0 < value < 1 else float(value >= 1)
