"""Writes the news of finished hours, once each. An arena from before there were items catches up in the same way."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet

from arena_site.accounts.models import Player
from arena_site.fight_night.pick_scoring import score_picks
from arena_site.hourly.models import Giver, Milestone, Order
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.hourly.rules.orders import Instruction, Refusal
from arena_site.news.from_fight_nights import news_of_nights
from arena_site.news.from_seasons import cards_of_a_month_without_points
from arena_site.news.from_title_schedule import bill_title_fights, remove_fought
from arena_site.news.models import Item, ToldHours, Topic
from arena_site.news.publish import for_their_clubs, tell
from combat.models import Appearance, Battle, Hour, Record
from combat.rules.events import Result
from combat.rules.odds import exact_odds
from combat.rules.versions import rules_numbered
from gladiators.models import Gladiator
from titles.rules.class_progress import records_by_class
from titles.rules.classes import CLASSES

_HOURS_AT_ONCE = 100
# These milestones come from the gladiator's own battle. The others are stored with whichever battle caused them.
_OF_ITS_OWN_BATTLE = {
    MilestoneKind.TITLE_WON,
    MilestoneKind.DEFENDED,
    MilestoneKind.BELT,
    MilestoneKind.TITLE_LOST,
    MilestoneKind.RETIRED,
    MilestoneKind.STALLED,
}

Dated = tuple[int, Item]
"""This is an item with the number of its hour."""


def tell_of_hours() -> None:
    for _ in hours_told():
        pass


def hours_told() -> Iterator[None]:
    """Writes what is due. It pauses between transactions, so that a worker can put an hour first."""
    told = ToldHours.objects.get_or_create(pk=1)[0].through
    last = score_picks()
    while told < last:
        upto = min(told + _HOURS_AT_ONCE, last)
        with transaction.atomic():
            if not ToldHours.objects.filter(through=told).update(through=upto):
                return  # Another worker is writing them.
            items = _items_of((told + 1, upto))
            tell([*items, *for_their_clubs(_outside_fight_nights(items)), *news_of_nights((told + 1, upto))])
            tell(cards_of_a_month_without_points((told + 1, upto)))
            remove_fought((told + 1, upto))
            if upto == last:
                bill_title_fights(Hour.objects.get(number=last))
        told = upto
        yield


def _outside_fight_nights(items: list[Item]) -> list[Item]:
    """Leaves out a fight night's titles, which a club gets in its summary."""
    battles = Battle.objects.filter(pk__in=[item.battle for item in items if item.battle], hour__fight_night=True)
    summed_up = set(battles.values_list("pk", flat=True))
    return [item for item in items if item.battle not in summed_up]


def _items_of(hours: tuple[int, int]) -> list[Item]:
    milestones = list(_milestones(hours))
    told = {(item.gladiator_id, item.battle) for _, item in milestones}
    shots = [(hour, item) for hour, item in _failed_shots(hours) if (item.gladiator_id, item.battle) not in told]
    others = [*_orders(hours), *_hunts(hours), *shots]
    # The first release showed none of these, but a player who had read past their hour does not need them.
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
    for row in rows.annotate(seen=F("gladiator__owner__seen_milestone"), version=F("hour__rules_version")):
        item = Item(player_id=row.player, topic=row.turn, gladiator_id=row.gladiator_id, weight_class=row.weight_class)
        item.battle = row.battle_id if row.turn in _OF_ITS_OWN_BATTLE else None
        item.was_read = row.pk <= row.seen
        if row.turn == MilestoneKind.MOVED_UP:
            item.params = _how_the_class_went(row)
            item.is_big = rules_numbered(row.version).rest
        yield row.hour_id, item


def _how_the_class_went(moved_up: Milestone) -> dict[str, int]:
    """Returns the gladiator's wins and losses in the class that it left."""
    battles = Appearance.objects.filter(gladiator=moved_up.gladiator_id).order_by("battle_id")
    records = records_by_class(battles.values_list("result", "battle__weight_class"))
    results = records.get(CLASSES[CLASSES.index(moved_up.title_class) - 1])
    return {"wins": results[Result.WIN], "losses": results[Result.LOSS]} if results else {}


def _failed_shots(hours: tuple[int, int]) -> Iterator[Dated]:
    for battle in Battle.objects.title_fights().filter(hour__number__range=hours):
        for fighter in battle.first, battle.second:
            if fighter != battle.winner and fighter.owner and not fighter.owner.has_left:
                topic = Topic.SHOT_LOST if battle.winner else Topic.SHOT_DRAWN
                about = {"gladiator": fighter, "battle": battle.pk, "weight_class": battle.weight_class}
                yield battle.hour_id, Item(player=fighter.owner, topic=topic, **about)


def _orders(hours: tuple[int, int]) -> Iterator[Dated]:
    for row in _of_players(Order.objects.filter(hour__number__range=hours)):
        item = Item(
            player_id=row.player, gladiator_id=row.gladiator_id, params={"reason": row.refusal} if row.refusal else {}
        )
        if row.instruction == Instruction.ENTER and row.refusal:
            item.topic = Topic.TURNED_DOWN
        elif row.instruction == Instruction.WITHDRAW and not row.refusal:
            item.topic = Topic.REMOVED if row.giver == Giver.OPERATOR else Topic.WITHDREW
        elif row.refusal == Refusal.HEIR_REFUSED:
            item.topic = Topic.STAYS
        if item.topic:
            yield row.hour_id, item


def _hunts(hours: tuple[int, int]) -> Iterator[Dated]:
    entered = Order.objects.filter(hour__number__range=hours, giver=Giver.HOUSE, instruction=Instruction.ENTER)
    hunters = Record.objects.filter(gladiator__in=entered.values("gladiator"), prey__isnull=False)
    for hunter in hunters.select_related("gladiator", "entered_in").order_by("pk"):
        for prey in Gladiator.objects.filter(pk__in=hunter.prey or [], owner__has_left=False).order_by("pk"):
            item = Item(player_id=prey.owner_id, topic=Topic.HUNTED, gladiator=prey, hunter_id=hunter.pk)
            item.params = {"chance": round(exact_odds(prey.build, hunter.gladiator.build, bout=False).first, 6)}
            if hunter.entered_in.rules.plans:
                item.params["has_plans"] = True
            item.is_big = hunter.entered_in.rules.champion_hunters
            yield hunter.entered_in_id, item
