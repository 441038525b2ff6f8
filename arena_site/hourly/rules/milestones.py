"""The events in a gladiator's career that a list of its battles would not show, such as moving up a class."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from arena_site.hourly.rules.roster import Roster
from titles.rules.classes import WeightClass
from titles.rules.division import Hold
from titles.rules.settlement import Ending, ReignChange


class MilestoneKind(StrEnum):
    TITLE_WON = "title_won"
    DEFENDED = "defended"
    BELT = "belt"
    TITLE_LOST = "title_lost"
    RETIRED = "retired"
    STALLED = "stalled"
    GAVE_UP = "gave_up"
    MOVED_UP = "moved_up"
    TITLE_SHOT = "title_shot"
    HELD = "held"


_ENDINGS = {
    Ending.DEFEATED: MilestoneKind.TITLE_LOST,
    Ending.RETIRED: MilestoneKind.RETIRED,
    Ending.STALLED: MilestoneKind.STALLED,
    Ending.WITHDRAWN: MilestoneKind.GAVE_UP,
}


@dataclass(frozen=True, slots=True)
class Milestone:
    gladiator: int
    turn: MilestoneKind
    weight_class: WeightClass


class MilestoneTracker:
    """Notes how a ranked roster stands before a step, to tell afterwards what the step did to players' gladiators."""

    def __init__(self, roster: Roster, fighters: Iterable[int] = ()) -> None:
        self.roster = roster
        self.held = roster.held()
        watched = [gladiator for gladiator in (*fighters, *self.held) if self._has_a_player(gladiator)]
        self.classes = {gladiator: roster.class_of(gladiator) for gladiator in watched}

    def milestones(self, reigns: Iterable[ReignChange] = ()) -> list[Milestone]:
        roster = self.roster
        found = [
            Milestone(change.reign.champion, turn, change.weight_class)
            for change in reigns
            if change.reign.champion in self.classes
            for turn in _kinds_of(change)
        ]
        for gladiator, before in self.classes.items():
            if gladiator in roster.entrants and roster.class_of(gladiator) is not before:
                found.append(Milestone(gladiator, MilestoneKind.MOVED_UP, roster.class_of(gladiator)))
        for gladiator, hold in roster.held().items():
            was = self.held.get(gladiator)
            if hold is was or hold is Hold.CHAMPION or not self._has_a_player(gladiator):
                continue
            if hold is Hold.NAMED_CHALLENGER:
                found.append(Milestone(gladiator, MilestoneKind.TITLE_SHOT, roster.class_of(gladiator)))
            elif was is None:
                found.append(Milestone(gladiator, MilestoneKind.HELD, roster.class_of(gladiator)))
        return found

    def _has_a_player(self, gladiator: int) -> bool:
        return self.roster.entrants[gladiator].owner is not None


def _kinds_of(change: ReignChange) -> list[MilestoneKind]:
    kinds = []
    if change.ending in (None, Ending.RETIRED):
        kinds.append(MilestoneKind.TITLE_WON if change.reign.title_wins == 1 else MilestoneKind.DEFENDED)
    if change.earned_belt:
        kinds.append(MilestoneKind.BELT)
    return [*kinds, _ENDINGS[change.ending]] if change.ending else kinds
