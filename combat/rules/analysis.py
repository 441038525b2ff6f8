"""Statistics drawn from a battle's events: each attack's totals, the chances as it went, and its turning point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise
from math import inf

from combat.rules.events import BattleReport, Heal, Outcome, Shot
from combat.rules.odds import Position, odds_from
from gladiators.rules.build import Attack, Build

MOST_POINTS = 60
UPSET_CHANCE = 0.25

_IN_DOUBT, _LEAST_SWING = 0.6, 0.2


def is_upset(winner_chance: float) -> bool:
    return winner_chance < UPSET_CHANCE


@dataclass(slots=True)
class AttackTally:
    attack: Attack
    shots: int = 0
    hits: int = 0
    damage: int = 0
    stopped: int = 0
    from_championship_rounds: int = 0
    """The part of the attack's damage that championship rounds added."""

    @property
    def hit_rate(self) -> float:
        return self.hits / self.shots if self.shots else 0.0


@dataclass(frozen=True, slots=True)
class Moment:
    events: int
    """The number of events that have happened by the end of this moment."""
    position: Position


@dataclass(frozen=True, slots=True)
class Chance:
    events: int
    time: float
    first: float
    second: float

    @property
    def draw(self) -> float:
        return max(1 - self.first - self.second, 0)

    def of(self, outcome: Outcome) -> float:
        return {0: self.first, 1: self.second, None: self.draw}[outcome.winner]


def tallies(builds: tuple[Build, Build], report: BattleReport) -> list[list[AttackTally]]:
    result = [[AttackTally(attack) for attack in build.attacks] for build in builds]
    for event in report.events:
        if isinstance(event, Shot):
            tally = result[event.fighter][event.attack]
            tally.shots += 1
            tally.hits += event.hit
            tally.damage += event.damage
            tally.stopped += event.stopped
            tally.from_championship_rounds += event.damage - event.through_armor
    return result


def moments(builds: tuple[Build, Build], luck: tuple[int, int], report: BattleReport) -> list[Moment]:
    """The opening position, then the position after each moment."""
    health, dice, count = [build.health for build in builds], list(luck), 0
    result = [Moment(0, Position(Fraction(0), (health[0], health[1]), luck))]
    for time, events in groupby(report.events, lambda event: event.time):
        for event in events:
            count += 1
            if isinstance(event, Heal):
                health[event.fighter] = event.health
            else:
                health[1 - event.fighter] = event.health
                dice[event.fighter] -= event.luck
        result.append(Moment(count, Position(time, (health[0], health[1]), (dice[0], dice[1]))))
    return result


def chances(
    builds: tuple[Build, Build], timeline: Sequence[Moment], outcome: Outcome, *, bout: bool, most: int = MOST_POINTS
) -> Iterator[Chance]:
    """The exact chances at up to `most` evenly spread moments: both ends first, then ever finer.

    A caller that runs out of time can stop early and still have a curve over the whole battle.
    """
    last = len(timeline) - 1
    yield Chance(timeline[last].events, float(timeline[last].position.time), outcome.winner == 0, outcome.winner == 1)
    count = min(last, most - 1)
    for step in sorted(range(count), key=_coarseness, reverse=True):
        moment = timeline[step * last // count]
        odds = odds_from(*builds, moment.position, bout=bout)
        yield Chance(moment.events, float(moment.position.time), odds.first, odds.second)


def _coarseness(step: int) -> float:
    """Returns the largest power of two that divides the step. Step 0, the start, counts as the coarsest."""
    return step & -step if step else inf


def turning_point(curve: Sequence[Chance], outcome: Outcome) -> tuple[Chance, Chance]:
    """The step, in a curve sorted by time, that did most to bring about the result."""
    # The last blow always makes the result certain, so it counts only if the result was still unlikely.
    if len(curve) > 2 and curve[-2].of(outcome) > 0.5:
        curve = curve[:-1]
    return max(pairwise(curve), key=lambda pair: pair[1].of(outcome) - pair[0].of(outcome))


def is_a_turn(before: Chance, after: Chance, outcome: Outcome) -> bool:
    """Whether the result was in doubt, and this step brought it much nearer."""
    return before.of(outcome) < _IN_DOUBT and after.of(outcome) - before.of(outcome) >= _LEAST_SWING
