"""How far a gladiator has come: its rank, its class, and its way to a title."""

from dataclasses import dataclass

from arena_site.hourly.expecting import Change, Leavers
from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import Board
from combat.rules.career import Career
from gladiators.models import Gladiator
from titles.models import Honors
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.outlook import can_still_contend, fights_left, wins_needed
from titles.rules.standing import BOXES, boxes_for


@dataclass(frozen=True, slots=True)
class Shelf:
    """One class's part of the trophy cabinet."""

    weight_class: WeightClass
    boxes: int
    has_belt: bool


@dataclass(frozen=True, slots=True)
class Progress:
    career: Career
    honors: Honors
    weight_class: WeightClass
    line: Standing | None
    """On the overall board. It has none in its first hour, or once withdrawn."""
    class_line: Standing | None
    title_wins: int
    """In its present reign."""
    change: Change | None

    @property
    def luck(self) -> int:
        return self.line.luck if self.line else self.honors.belt_luck

    @property
    def cabinet(self) -> list[Shelf]:
        belts = self.honors.belt_classes
        boxes = dict.fromkeys(belts, BOXES)
        if self.line and self.line.champion and self.title_wins:
            boxes[self.weight_class] = boxes_for(self.title_wins)
        return [Shelf(each, boxes.get(each, 0), each in belts) for each in CLASSES]

    @property
    def wins_needed(self) -> int:
        return wins_needed(self.weight_class, self.career.wins)

    @property
    def fights_to_move_up(self) -> int | None:
        left = fights_left(self.weight_class, self.career.fights)
        return None if left is None else left + 1

    @property
    def can_contend(self) -> bool:
        return can_still_contend(self.weight_class, self.career.wins, self.career.fights)


def progress_of(gladiator: Gladiator, title_wins: int) -> Progress:
    career, honors = gladiator.record.career, getattr(gladiator, "honors", None) or Honors()
    lines = Standing.objects.of_gladiators([gladiator])
    line = None if gladiator.record.is_withdrawn else lines.get((Board.OVERALL, gladiator.pk))
    weight_class = WeightClass(line.weight_class) if line else class_by_fights(career.fights)
    change = Leavers().change_to(line) if line else None
    return Progress(career, honors, weight_class, line, lines.get((weight_class, gladiator.pk)), title_wins, change)
