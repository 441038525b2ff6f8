"""Writes the news of finished hours, once each. An arena from before there were items catches up in the same way."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import F, Max, OuterRef, QuerySet

from arena_site.accounts.models import Player
from arena_site.hourly.models import Giver, Milestone, Order
from arena_site.hourly.rules.milestones import Turn
from arena_site.hourly.rules.orders import Instruction
from arena_site.news.billing import bill_title_fights, take_down_fought
from arena_site.news.models import Item, ToldHours, Topic
from arena_site.news.telling import for_their_clubs, tell
from combat.models import Battle, Hour, Record
from gladiators.models import Gladiator

_HOURS_AT_ONCE = 100
# These come of the gladiator's own battle. The others are stored with whichever battle changed the picture.
_OF_ITS_OWN_BATTLE = {Turn.TITLE_WON, Turn.DEFENDED, Turn.BELT, Turn.TITLE_LOST, Turn.RETIRED, Turn.STALLED}

Dated = tuple[int, Item]
"""With its hour."""


def tell_of_hours() -> None:
    for _ in hours_told():
        pass


def hours_told() -> Iterator[None]:
    """It pauses between transactions, so that a worker can put an hour first."""
    told = ToldHours.objects.get_or_create(pk=1)[0].through
    last = Hour.objects.filter(finished=True).aggregate(last=Max("number"))["last"] or 0
    while told < last:
        upto = min(told + _HOURS_AT_ONCE, last)
        with transaction.atomic():
            if not ToldHours.objects.filter(through=told).update(through=upto):
                return  # another worker is at it
            items = _items_of((told + 1, upto))
            tell([*items, *for_their_clubs(items)])
            take_down_fought((told + 1, upto))
            if upto == last:
                bill_title_fights(Hour.objects.get(number=last))
        told = upto
        yield


def _items_of(hours: tuple[int, int]) -> list[Item]:
    milestones = list(_milestones(hours))
    told = {(item.gladiator_id, item.battle) for _, item in milestones}
    shots = [(hour, item) for hour, item in _failed_shots(hours) if (item.gladiator_id, item.battle) not in told]
    others = [*_orders(hours), *_hunts(hours), *shots]
    # The story that came before told none of these, but whoever read past their hour has no need of them.
    read_in = Battle.objects.filter(pk=OuterRef("seen_battle")).values("hour")
    players = Player.objects.filter(pk__in={item.player_id for _, item in others if item.player_id})
    last_read = dict(players.annotate(hour=read_in).values_list("pk", "hour"))
    for hour, item in others:
        item.was_read = hour < (last_read[item.player_id or 0] or 0)
    starts = dict(Hour.objects.filter(number__range=hours).values_list("number", "starts_at"))
    dated = sorted([*others, *milestones], key=lambda each: each[0])
    for hour, item in dated:
        item.at = starts[hour]
    return [item for _, item in dated]


def _of_players(rows: QuerySet[Any]) -> QuerySet[Any]:
    owned: QuerySet[Any] = rows.filter(gladiator__owner__has_left=False).annotate(player=F("gladiator__owner"))
    return owned.order_by("pk")


def _milestones(hours: tuple[int, int]) -> Iterator[Dated]:
    rows = _of_players(Milestone.objects.filter(hour__number__range=hours))
    for row in rows.annotate(seen=F("gladiator__owner__seen_milestone")):
        item = Item(player_id=row.player, topic=row.turn, gladiator_id=row.gladiator_id, weight_class=row.weight_class)
        item.battle, item.was_read = row.battle_id if row.turn in _OF_ITS_OWN_BATTLE else None, row.pk <= row.seen
        yield row.hour_id, item


def _failed_shots(hours: tuple[int, int]) -> Iterator[Dated]:
    for battle in Battle.objects.title_fights().filter(hour__number__range=hours):
        for fighter in battle.first, battle.second:
            if fighter != battle.winner and fighter.owner and not fighter.owner.has_left:
                topic = Topic.SHOT_LOST if battle.winner else Topic.SHOT_DRAWN
                about = {"gladiator": fighter, "battle": battle.pk, "weight_class": battle.weight_class}
                yield battle.hour_id, Item(player=fighter.owner, topic=topic, **about)


def _orders(hours: tuple[int, int]) -> Iterator[Dated]:
    for row in _of_players(Order.objects.filter(hour__number__range=hours)):
        item = Item(player_id=row.player, gladiator_id=row.gladiator_id, detail=row.refusal)
        if row.instruction == Instruction.ENTER and row.refusal:
            item.topic = Topic.TURNED_DOWN
        elif row.instruction == Instruction.WITHDRAW and not row.refusal:
            item.topic = Topic.REMOVED if row.giver == Giver.OPERATOR else Topic.WITHDREW
        if item.topic:
            yield row.hour_id, item


def _hunts(hours: tuple[int, int]) -> Iterator[Dated]:
    entered = Order.objects.filter(hour__number__range=hours, giver=Giver.HOUSE, instruction=Instruction.ENTER)
    for hunter in Record.objects.filter(gladiator__in=entered.values("gladiator"), prey__isnull=False).order_by("pk"):
        for prey in Gladiator.objects.filter(pk__in=hunter.prey or [], owner__has_left=False).order_by("pk"):
            item = Item(player_id=prey.owner_id, topic=Topic.HUNTED, gladiator=prey, hunter_id=hunter.pk)
            yield hunter.entered_in_id, item
