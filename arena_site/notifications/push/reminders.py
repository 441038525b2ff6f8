"""Writes reminders, which are pushed when their time comes and are not news. Each is written once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from arena_site.clubs.models import Membership
from arena_site.common import clock
from arena_site.contests.models import Contest
from arena_site.hourly.status import ArenaStatus
from arena_site.news.models import Delivery, Device, Item, ToldHours, Topic
from arena_site.news.publish import fold_of
from arena_site.notifications.push import quiet_hours
from arena_site.notifications.push.messages import NIGHT_IS_NEWS_FOR_HOURS, lacks_an_entry_from

HOURS_OF_WARNING = 3
"""The last call comes this long before a club's contest closes."""

_KEPT = timedelta(days=2)
_TIME_FOR_THE_HOST = timedelta(minutes=30)
"""A host has this long to enter a contest that they have just opened, before they are reminded."""

Devices = Mapping[int, list[Device]]
"""The key is a player's id."""


def remind() -> None:
    now, devices = timezone.now(), defaultdict(list)
    old = Item.objects.reminders().filter(at__lt=now - _KEPT - NIGHT_IS_NEWS_FOR_HOURS * clock.hour_length())
    if old.exists():
        old.delete()
    for device in Device.objects.select_related("outlet"):
        devices[device.outlet.player_id or 0].append(device)
    if not devices:
        return
    arena = ArenaStatus()
    due = [*_title_fights(devices, arena, now), *_fight_night(devices, arena), *_last_calls(devices, now)]
    for item in due:
        item.fold = fold_of(item)
    if not _unwritten(due):
        return
    with transaction.atomic():
        ToldHours.objects.select_for_update().first()  # Without the lock, two workers would both write them.
        items = Item.objects.bulk_create(_unwritten(due))
        Delivery.objects.bulk_create(
            Delivery(outlet_id=device.pk, item=item, is_urgent=True)
            for item in items
            for device in devices[item.actor_id or 0]
        )


def _unwritten(items: list[Item]) -> list[Item]:
    written = set(Item.objects.reminders().values_list("fold", flat=True)) if items else set()
    return [item for item in items if item.fold not in written]


def _title_fights(devices: Devices, arena: ArenaStatus, now: datetime) -> Iterator[Item]:
    if arena.paused:
        return
    for billed in Item.objects.coming_title_fights():
        if billed.player_id in devices and now < billed.starts_at <= now + clock.hour_length():
            params = {name: value for name, value in billed.params.items() if name != "has_a_new_opponent"}
            about = {"gladiator_id": billed.gladiator_id, "weight_class": billed.weight_class, "params": params}
            yield Item(actor_id=billed.player_id, topic=Topic.FIGHT_SOON, **about)


def _fight_night(devices: Devices, arena: ArenaStatus) -> Iterator[Item]:
    if night := arena.night_to_offer:
        about = {"params": {"hour": night.number}, "at": night.starts_at}
        yield from (Item(actor_id=player, topic=Topic.CARD_READY, **about) for player in devices)


def _last_calls(devices: Devices, now: datetime) -> Iterator[Item]:
    warning = HOURS_OF_WARNING * clock.hour_length()
    soon = Contest.objects.taking_entries(now).filter(closes_at__lte=now + warning + timedelta(days=1))
    for contest in soon.exclude(club=None):
        members = Membership.objects.filter(club=contest.club_id or 0)
        if contest.opened_at and now - contest.opened_at < _TIME_FOR_THE_HOST:
            members = members.exclude(player=contest.host_id or 0)
        for player in members.values_list("player", flat=True):
            moments = ((contest.closes_at - warning).astimezone(each.zone) for each in devices.get(player, ()))
            if any(quiet_hours.last_chance(each) <= now for each in moments) and lacks_an_entry_from(contest, player):
                yield Item(actor_id=player, topic=Topic.LAST_CALL, contest=contest)
