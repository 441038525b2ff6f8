"""Writes the news of coming title fights. Each is told once, and shown only while it stands."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from arena_site.common import clock
from arena_site.fight_night.coming_fights import in_the_lineup, opponents_of
from arena_site.hourly.coming_withdrawals import ComingWithdrawals
from arena_site.news.from_fight_nights import tell_clubs_the_line_up
from arena_site.news.models import Item, Topic
from arena_site.news.publish import fold_of, tell
from combat.models import Battle, Hour
from combat.rules.meetings import Kind
from combat.rules.nights import HOURS_A_DAY
from gladiators.models import Gladiator
from titles.championships import Championship, championships
from titles.schedule import Schedule


def remove_fought(hours: tuple[int, int]) -> None:
    if Hour.objects.nights().filter(number__range=hours).exists():
        Item.objects.of_things_to_come().delete()
    billed = Item.objects.filter(topic=Topic.BILLED)
    if not billed.exists():
        return
    for battle in Battle.objects.title_fights().filter(hour__number__range=hours):
        billed.filter(gladiator__in=(battle.first, battle.second), weight_class=battle.weight_class).delete()


def bill_title_fights(last: Hour) -> None:
    """A fight that is put off keeps its item. One that is overtaken is hidden for a day, in case it comes back."""
    schedule = Schedule.after(last)
    titles = championships(schedule=schedule)
    is_near = schedule.rules.fight_nights and schedule.is_lineup_out
    bill = in_the_lineup(titles, ComingWithdrawals()) if is_near else []
    has_nights = schedule.rules.fight_nights
    items = [*_in_the_line_up(bill, schedule), *_offers(titles, schedule)] if has_nights else _due(titles)
    untold = {(item.topic, item.gladiator_id, item.weight_class): item for item in items}
    for told in Item.objects.of_things_to_come().exclude(topic=Topic.NIGHTS_BILL):
        key = told.topic, told.gladiator_id, told.weight_class
        if key in untold and _has_a_new_opponent(told, untold[key]):
            untold[key].params["has_a_new_opponent"] = True
            told.delete()
        elif current := untold.pop(key, None):
            changes = {"player": current.player_id, "params": told.params | current.params, "fold": fold_of(current)}
            Item.objects.filter(pk=told.pk).update(**changes)
        elif told.starts_at < last.starts_at - HOURS_A_DAY * clock.hour_length():
            told.delete()
        elif told.player_id:
            Item.objects.filter(pk=told.pk).update(player=None)
            told.deliveries.all().delete()
    tell(untold.values())
    tell_clubs_the_line_up(bill, schedule.night_at)


def _due(titles: list[Championship]) -> list[Item]:
    return [
        item
        for title in titles
        if title.bout_kind == Kind.TITLE and title.bout_at
        for item in _for_owners(title.next_fighters, Topic.BILLED, title, title.bout_at)
    ]


def _in_the_line_up(bill: list[Championship], schedule: Schedule) -> Iterator[Item]:
    """Two who dispute a shot before the night are not in its line-up until one of them has won."""
    for title in bill:
        is_settled = title.bout_kind == Kind.TITLE or schedule.hours_to_night == 0
        fighters = title.next_fighters if is_settled else title.next_fighters[2:]
        for item in _for_owners(fighters, Topic.ON_THE_BILL, title, schedule.night_at):
            if schedule.rules.plans and item.gladiator:
                item.params = item.params | {"opponents": [each.pk for each in opponents_of(item.gladiator, title)]}
            yield item


def _has_a_new_opponent(told: Item, current: Item) -> bool:
    """Every owner is told of a change, since to tell only those with a sealed plan would give that away."""
    return "opponents" in told.params and not set(current.params.get("opponents", ())) <= set(told.params["opponents"])


def _offers(titles: list[Championship], schedule: Schedule) -> Iterator[Item]:
    """An owner who declines all shots has answered already, and is not asked."""
    for title in titles:
        offered = Gladiator.objects.filter(pk__in=title.offered_a_shot, record__takes_title_shots=True)
        yield from _for_owners(offered.select_related("owner"), Topic.OFFERED, title, schedule.night_at)


def _for_owners(gladiators: Iterable[Gladiator], topic: Topic, title: Championship, at: datetime) -> Iterator[Item]:
    about = {"topic": topic, "weight_class": title.weight_class.value, "params": {"starts_at": at.isoformat()}}
    for gladiator in gladiators:
        if gladiator.owner and gladiator.owner.is_active:
            yield Item(player=gladiator.owner, gladiator=gladiator, **about)
