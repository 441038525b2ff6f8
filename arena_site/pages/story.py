"""A stable's latest battles, gladiator by gladiator. What they came to is told in `arena_site.news`."""

from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import BigIntegerField, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from arena_site.accounts.models import Player
from arena_site.hourly.models import Milestone
from arena_site.hourly.rules.milestones import Turn
from combat.models import Appearance
from combat.rules.events import Result
from combat.rules.meetings import Kind
from gladiators.models import Gladiator

MOST_BATTLES = 200
MOST_MILESTONES = 100


@dataclass(frozen=True, slots=True)
class Bookmark:
    battle: int = 0
    milestone: int = 0

    @classmethod
    def of(cls, player: Player) -> "Bookmark":
        return cls(player.seen_battle, player.seen_milestone)


@dataclass(slots=True)
class Chapter:
    """One gladiator's part of the story, oldest first."""

    gladiator: Gladiator
    appearances: list[Appearance] = field(default_factory=list)
    milestones: list[Milestone] = field(default_factory=list)

    @property
    def record(self) -> dict[str, int]:
        return {result: sum(each.result == result for each in self.appearances) for result in Result}

    @property
    def turns(self) -> list[Milestone | Appearance]:
        """The milestones, and between them the title fights that changed nothing for it."""
        told = {
            milestone.battle_id for milestone in self.milestones if milestone.turn not in (Turn.MOVED_UP, Turn.HELD)
        }
        shots = [each for each in self.appearances if each.battle.kind == Kind.TITLE and each.battle_id not in told]
        turns: list[Milestone | Appearance] = [*shots, *self.milestones]
        turns.sort(key=lambda turn: (_hour(turn), turn.battle_id or 0))
        # A hold can lapse and come back as rivals change. Once is enough to tell.
        return [next(run) for _, run in groupby(turns, _held_in)]


@dataclass(frozen=True, slots=True)
class Story:
    chapters: list[Chapter]
    end: Bookmark
    abridged: bool


def appearances_since(player: Player, bookmark: Bookmark) -> QuerySet[Appearance]:
    return Appearance.objects.filter(gladiator__owner=player, battle__gt=bookmark.battle)


def milestones_since(player: Player, bookmark: Bookmark) -> QuerySet[Milestone]:
    return Milestone.objects.filter(gladiator__owner=player, pk__gt=bookmark.milestone)


def story_since(player: Player, bookmark: Bookmark) -> Story:
    # Finding where to begin takes only an index, and spares reading and sorting a stable's whole history.
    battles = appearances_since(player, bookmark).order_by("-battle_id").values("battle_id")
    last_left_out = Coalesce(
        Subquery(battles[MOST_BATTLES : MOST_BATTLES + 1]), bookmark.battle, output_field=BigIntegerField()
    )
    rows = Appearance.objects.filter(gladiator__owner=player, battle__gt=last_left_out)
    rows = rows.select_related("gladiator", "opponent__owner", "battle")
    rows = rows.defer("battle__log", "gladiator__sheet", "opponent__sheet")
    appearances = list(rows.order_by("-battle_id")[:MOST_BATTLES])
    turns = milestones_since(player, bookmark).select_related("gladiator").defer("gladiator__sheet")
    milestones = list(turns.order_by("-pk")[:MOST_MILESTONES])

    chapters: dict[int, Chapter] = {}
    for milestone in milestones:
        chapters.setdefault(milestone.gladiator_id, Chapter(milestone.gladiator)).milestones.insert(0, milestone)
    for appearance in appearances:
        chapters.setdefault(appearance.gladiator_id, Chapter(appearance.gladiator)).appearances.insert(0, appearance)
    end = Bookmark(
        appearances[0].battle_id if appearances else bookmark.battle,
        milestones[0].pk if milestones else bookmark.milestone,
    )
    return Story(list(chapters.values()), end, len(appearances) == MOST_BATTLES or len(milestones) == MOST_MILESTONES)


def mark_read(player: Player, end: Bookmark) -> None:
    if end.battle > player.seen_battle or end.milestone > player.seen_milestone:
        Player.objects.filter(pk=player.pk).update(
            seen_battle=Greatest("seen_battle", end.battle), seen_milestone=Greatest("seen_milestone", end.milestone)
        )


def _hour(turn: Milestone | Appearance) -> int:
    return turn.hour_id if isinstance(turn, Milestone) else turn.battle.hour_id


def _held_in(turn: Milestone | Appearance) -> object:
    return turn.weight_class if isinstance(turn, Milestone) and turn.turn == Turn.HELD else turn
