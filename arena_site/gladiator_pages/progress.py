"""How far a gladiator has come: its rank, its class, and its way to a title."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from arena_site.hourly.expecting import Change, Leavers
from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import Board
from combat.rules.career import Career
from combat.rules.versions import Rules
from gladiators.models import Gladiator
from titles.models import Honors, Title
from titles.offers import Offer
from titles.outlooks import Stored, in_full_form
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.outlook import Prospect, fights_left
from titles.rules.standing import BOXES, boxes_for, goes_by_form


@dataclass(frozen=True, slots=True)
class Shelf:
    """One class's part of the trophy cabinet."""

    weight_class: WeightClass
    boxes: int
    has_belt: bool


@dataclass(frozen=True, slots=True)
class PassedOver:
    reason: Prospect
    to_face: int | None
    is_champion: bool
    """Whether the one that it would have to face is."""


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
    rules: Rules
    passed_over: PassedOver | None
    offer: Offer | None

    @property
    def by_form(self) -> bool:
        return goes_by_form(self.weight_class, self.rules)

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
    def fights_to_move_up(self) -> int | None:
        left = fights_left(self.weight_class, self.career.fights)
        return None if left is None else left + 1


def progress_of(gladiator: Gladiator, title_wins: int, rules: Rules) -> Progress:
    career, honors = gladiator.record.career, getattr(gladiator, "honors", None) or Honors()
    outlook = Subquery(Title.objects.filter(pk=OuterRef("board")).values("outlook"))
    lines = Standing.objects.annotate(outlook=outlook).of_gladiators([gladiator])
    line = None if gladiator.record.is_withdrawn else lines.get((Board.OVERALL, gladiator.pk))
    weight_class = WeightClass(line.weight_class) if line else class_by_fights(career.fights)
    change = Leavers().change_to(line) if line else None
    class_line = lines.get((weight_class, gladiator.pk))
    stored = getattr(class_line, "outlook", None) if line else None
    passed_over, offer = _passed_over(gladiator, stored), Offer.to(gladiator.pk, stored and stored.get("offer"))
    return Progress(career, honors, weight_class, line, class_line, title_wins, change, rules, passed_over, offer)


def _passed_over(gladiator: Gladiator, stored: Stored | None) -> PassedOver | None:
    if stored is None:
        return None
    outlook = in_full_form(stored)
    reason = dict(outlook["passed_over"]).get(gladiator.pk)
    return PassedOver(Prospect(reason), outlook["to_face"], bool(outlook["champion"])) if reason else None
