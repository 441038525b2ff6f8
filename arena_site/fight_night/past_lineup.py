"""A past fight night's bouts, in the order that they are shown: from Villanova up to Mars, and then any replays."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from combat.ceremonies import Ceremony
from combat.models import Battle, Hour
from combat.rules.meetings import Kind
from gladiators.models import Gladiator
from titles.ceremonies import stakes_of_each
from titles.rules.classes import CLASSES, WeightClass


@dataclass(frozen=True, slots=True)
class FoughtBout:
    battle: Battle
    place: int
    ceremony: Ceremony | None

    @property
    def fighters(self) -> tuple[Gladiator, Gladiator]:
        return self.battle.first, self.battle.second

    @property
    def winner_first(self) -> tuple[Gladiator, Gladiator]:
        return (self.battle.second, self.battle.first) if self.battle.winner == self.battle.second else self.fighters


@dataclass(frozen=True, slots=True)
class ClassFights:
    """One class's bouts on one night."""

    weight_class: WeightClass
    bouts: list[FoughtBout]
    """A title fight, or a dispute and the title fight that it may lead to."""

    @property
    def opener(self) -> FoughtBout:
        return self.bouts[0]

    @property
    def opens_with_a_dispute(self) -> bool:
        return self.opener.battle.kind == Kind.DISPUTE

    @property
    def waiting(self) -> Gladiator | None:
        """The gladiator that waits for the dispute's winner. It is None if naming it would tell who won."""
        seat = self.bouts[-1].battle.second
        return seat if seat not in self.opener.fighters else None

    def has_a_gladiator_of(self, player_id: int | None) -> bool:
        return player_id is not None and any(one.owner_id == player_id for bout in self.bouts for one in bout.fighters)


def card_of(night: Hour) -> list[ClassFights]:
    rows = night.battles.for_listing().exclude(kind=Kind.ORDINARY)
    battles = sorted(rows, key=lambda each: (WeightClass(each.weight_class).tier, each.slot))
    bouts = [
        FoughtBout(battle, place, stakes.ceremony)
        for place, (battle, stakes) in enumerate(zip(battles, stakes_of_each(battles), strict=True), 1)
    ]
    classes = (ClassFights(each, [bout for bout in bouts if bout.battle.weight_class == each]) for each in CLASSES)
    return [fights for fights in classes if fights.bouts]


def nights_with_bouts_marked() -> QuerySet[Any]:
    """Selects every fight night, finished or not, each annotated with `has_bouts`."""
    # Bouts come first, so the first slot tells.
    openers = Battle.objects.filter(hour=OuterRef("pk"), slot=1).exclude(kind=Kind.ORDINARY)
    return Hour.objects.filter(fight_night=True).annotate(has_bouts=Exists(openers))


def replays_of(night: Hour, lineup: list[ClassFights]) -> list[FoughtBout]:
    """Returns the earlier battles that fill a short night's show. Their places follow those of its `lineup`."""
    ids = night.replays or []
    battles, first_place = Battle.objects.for_listing().in_bulk(ids), sum(len(fights.bouts) for fights in lineup) + 1
    return [FoughtBout(battles[pk], place, None) for place, pk in enumerate(ids, first_place)]
