"""How far a gladiator has come: its rank, its class, and its way to a title."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from arena_site.hourly.coming_withdrawals import Change, ComingWithdrawals
from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import Board
from combat.rules.career import Career
from combat.rules.versions import Rules
from gladiators.models import Gladiator
from titles.models import Honors, Title
from titles.offers import Offer
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.eligibility import BOXES, boxes_for, goes_by_form
from titles.rules.outlook import Prospect, fights_left
from titles.stored_outlooks import Stored, with_current_keys


@dataclass(frozen=True, slots=True)
class BeltProgress:
    """How near a gladiator is to one class's belt."""

    weight_class: WeightClass
    boxes: int
    has_belt: bool


@dataclass(frozen=True, slots=True)
class PassedOver:
    reason: Prospect
    to_face: int | None
    is_champion: bool
    """Whether the one that it would have to face is the champion."""


@dataclass(frozen=True, slots=True)
class Progress:
    career: Career
    honors: Honors
    weight_class: WeightClass
    standing: Standing | None
    """Its place on the overall board. It has none in its first hour, or once withdrawn."""
    class_standing: Standing | None
    title_wins: int
    """Its title wins in its present reign."""
    change: Change | None
    rules: Rules
    passed_over: PassedOver | None
    offer: Offer | None

    @property
    def by_form(self) -> bool:
        return goes_by_form(self.weight_class, self.rules)

    @property
    def luck(self) -> int:
        return self.standing.luck if self.standing else self.honors.belt_luck

    @property
    def belts(self) -> list[BeltProgress]:
        earned = self.honors.belt_classes
        boxes = dict.fromkeys(earned, BOXES)
        if self.standing and self.standing.champion and self.title_wins:
            boxes[self.weight_class] = boxes_for(self.title_wins)
        return [BeltProgress(each, boxes.get(each, 0), each in earned) for each in CLASSES]

    @property
    def fights_to_move_up(self) -> int | None:
        left = fights_left(self.weight_class, self.career.fights)
        return None if left is None else left + 1


def progress_of(gladiator: Gladiator, title_wins: int, rules: Rules) -> Progress:
    career, honors = gladiator.record.career, getattr(gladiator, "honors", None) or Honors()
    outlook = Subquery(Title.objects.filter(pk=OuterRef("board")).values("outlook"))
    standings = Standing.objects.annotate(outlook=outlook).of_gladiators([gladiator])
    standing = None if gladiator.record.is_withdrawn else standings.get((Board.OVERALL, gladiator.pk))
    weight_class = WeightClass(standing.weight_class) if standing else class_by_fights(career.fights)
    change = ComingWithdrawals().change_to(standing) if standing else None
    class_standing = standings.get((weight_class, gladiator.pk))
    stored = getattr(class_standing, "outlook", None) if standing else None
    return Progress(
        career=career,
        honors=honors,
        weight_class=weight_class,
        standing=standing,
        class_standing=class_standing,
        title_wins=title_wins,
        change=change,
        rules=rules,
        passed_over=_passed_over(gladiator, stored),
        offer=Offer.to(gladiator.pk, stored and stored.get("offer")),
    )


def _passed_over(gladiator: Gladiator, stored: Stored | None) -> PassedOver | None:
    if stored is None:
        return None
    outlook = with_current_keys(stored)
    reason = dict(outlook["passed_over"]).get(gladiator.pk)
    return PassedOver(Prospect(reason), outlook["to_face"], bool(outlook["champion"])) if reason else None
