"""A gladiator's progress through the ten fights of its class, toward that class's title."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from combat.rules.career import Career
from combat.rules.events import Result
from combat.rules.versions import Rules
from titles.rules.classes import CLASSES, FIGHTS_A_CLASS, WeightClass, class_by_fights
from titles.rules.eligibility import MOST_STALLS
from titles.rules.outlook import fights_left, wins_to_go


class TitleStatus(StrEnum):
    CHAMPION = "champion"
    STALLED = "stalled"
    HAS_THE_WINS = "has_the_wins"
    CHASING = "chasing"


@dataclass(frozen=True, slots=True)
class Race:
    weight_class: WeightClass
    results: tuple[Result, ...]
    """Its fights among the class's ten, oldest first. Mars has no end, so there they are the last ten."""
    position: TitleStatus
    goal: WeightClass
    """The lowest class whose title it can still contend for."""
    wins_needed: int
    fights_left: int | None
    """How many fights it has left in which to get those wins, or None in Mars."""

    @property
    def marks(self) -> tuple[Result | None, ...]:
        return *self.results, *[None] * (FIGHTS_A_CLASS - len(self.results))

    @property
    def wins(self) -> int:
        return self.results.count(Result.WIN)

    @property
    def losses(self) -> int:
        return self.results.count(Result.LOSS)


def race_of(career: Career, weight_class: WeightClass, is_champion: bool, stalls: int, rules: Rules) -> Race:
    def is_within_reach(each: WeightClass) -> bool:
        left = fights_left(each, career.fights)
        return left is None or wins_to_go(career, each, rules) <= left

    goal = next(filter(is_within_reach, CLASSES[CLASSES.index(weight_class) :]))
    needed = wins_to_go(career, goal, rules)
    if is_champion:
        position = TitleStatus.CHAMPION
    elif needed or goal is not weight_class:
        position = TitleStatus.CHASING
    else:
        position = TitleStatus.STALLED if stalls >= MOST_STALLS else TitleStatus.HAS_THE_WINS
    return Race(weight_class, _results(career, weight_class), position, goal, needed, fights_left(goal, career.fights))


def records_by_class(battles: Iterable[tuple[str, str]]) -> dict[WeightClass, Counter[str]]:
    """Counts a career's results in each class.

    Each comes with its class if it was a bout, and others go by their place in the career.
    """
    records: defaultdict[WeightClass, Counter[str]] = defaultdict(Counter)
    fights = 0
    for result, class_of_bout in battles:
        fights += result != Result.DRAW
        records[WeightClass(class_of_bout) if class_of_bout else class_by_fights(fights)][result] += 1
    return {each: records[each] for each in CLASSES if each in records}


def _results(career: Career, weight_class: WeightClass) -> tuple[Result, ...]:
    end = weight_class.most_fights or career.fights
    numbers = range(max(end - FIGHTS_A_CLASS, 0) + 1, min(end, career.fights) + 1)
    return tuple(Result.WIN if career.recent_fights >> (career.fights - each) & 1 else Result.LOSS for each in numbers)
