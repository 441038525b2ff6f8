"""Exact odds. Neither fighter's shots depend on the other's, so the two knock-out times are independent."""

from dataclasses import dataclass
from fractions import Fraction

from combat.rules import mechanics
from combat.rules.engine import check_luck
from combat.rules.events import Outcome
from combat.rules.knockout_times import Volley, survival
from combat.rules.mechanics import healing_due
from gladiators.rules.build import Build

# Once the battle is this unlikely to be still going, the rest cannot move any chance by the promised 1e-9.
SURELY_OVER = 8e-10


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


def exact_odds(first: Build, second: Build, luck: tuple[int, int] = (0, 0), *, bout: bool) -> Odds:
    """Returns the odds before the first shot. A `bout` has championship rounds."""
    return _odds(first, second, 0, (first.health, second.health), luck, bout)


def odds_from(first: Build, second: Build, position: Position, *, bout: bool) -> Odds:
    """The odds from a position in which both still stand."""
    return _odds(first, second, position.time, position.health, position.luck, bout)


def _odds(
    first: Build, second: Build, time: Fraction | int, health: tuple[int, int], luck: tuple[int, int], bout: bool
) -> Odds:
    check_luck(luck)
    ticks = mechanics.ticks_per_round((first, second))
    first_round, start = divmod(time.numerator * ticks // time.denominator, ticks)
    first_side, second_side = survival(second, first, luck[1], health[0]), survival(first, second, luck[0], health[1])
    whole_round = moments_of_a_round(first, second, ticks, 0)
    moments = moments_of_a_round(first, second, ticks, start) if start else whole_round

    first_wins = second_wins = both_fall = 0.0
    first_stands = second_stands = going = 1.0
    by_round = [0.0] * mechanics.ROUNDS
    for rounds_done in range(first_round, mechanics.ROUNDS):
        going_before = going
        if (multiplier := mechanics.damage_multiplier(rounds_done + 1, bout)) > 1:
            first_side.multiply_damage(multiplier)
            second_side.multiply_damage(multiplier)
        for on_first, first_heals, on_second, second_heals in moments:
            if on_first:
                first_stood, first_stands = first_stands, first_side.take(on_first, first_heals)
            if on_second:
                second_stood, second_stands = second_stands, second_side.take(on_second, second_heals)
                first_wins += (second_stood - second_stands) * first_stands
            if on_first:
                second_wins += (first_stood - first_stands) * second_stands
                if on_second:
                    both_fall += (first_stood - first_stands) * (second_stood - second_stands)
            going = first_stands * second_stands
            if going < SURELY_OVER:
                break
        by_round[rounds_done] = rounded_chance(going_before - going)
        if going < SURELY_OVER:
            going = 0.0
            break
        moments = whole_round
    return Odds(
        rounded_chance(first_wins),
        rounded_chance(second_wins),
        rounded_chance(both_fall),
        rounded_chance(going),
        tuple(by_round),
    )


def moments_of_a_round(first: Build, second: Build, ticks: int, after: int) -> list[tuple[Volley, int, Volley, int]]:
    """For each moment of a round: the shots at each fighter, and what it has healed since the last it took.

    Every attack fires as a round ends, so no healing is carried over, and all rounds are alike.
    """
    at_first, at_second = mechanics.round_timetable(second, ticks), mechanics.round_timetable(first, ticks)
    first_healed, second_healed = healing_due(first, after, ticks), healing_due(second, after, ticks)
    moments = []
    for tick in sorted(at_first | at_second):
        if tick > after:
            on_first, on_second = tuple(at_first.get(tick, ())), tuple(at_second.get(tick, ()))
            first_due = healing_due(first, tick, ticks) if on_first else first_healed
            second_due = healing_due(second, tick, ticks) if on_second else second_healed
            moments.append((on_first, first_due - first_healed, on_second, second_due - second_healed))
            first_healed, second_healed = first_due, second_due
    return moments


def rounded_chance(value: float) -> float:
    """Rounds off the float noise that would make a certainty look like a near thing."""
    return int(value * 1e12 + 0.5) / 1e12 if 0 < value < 1 else float(value >= 1)
