"""Chooses and sends a device's next push message."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from arena_site.clubs.models import Membership
from arena_site.common import clock
from arena_site.contests.models import Contest
from arena_site.hourly.status import ArenaStatus
from arena_site.news.headlines import Headline
from arena_site.news.models import Delivery, Device, Item, Muted, Outlet, Topic
from arena_site.notifications.push import client, quiet_hours
from arena_site.notifications.push.sessions import is_signed_in
from arena_site.notifications.send_results import SendOutcome, SendResult
from combat.rules.nights import HOURS_A_DAY, HOURS_OF_NOTICE

NIGHT_IS_NEWS_FOR_HOURS = HOURS_A_DAY - HOURS_OF_NOTICE
"""A fight night is news until the next line-up goes out, so that a player who was asleep has it in the morning."""

_A_DUEL_IS_NEWS_FOR = timedelta(days=1)
_EACH_ON_ITS_OWN = {Topic.LAST_CALL, Topic.CARD_READY}


@dataclass(frozen=True, slots=True)
class _Waiting:
    delivery: Delivery
    item: Item
    ends_at: datetime


def push_next(outlet: Outlet) -> tuple[list[Delivery], SendResult]:
    """Sends one message, for what expires first and all else of its topic. Returns the deliveries that it covers."""
    now, device = timezone.now(), Device.objects.filter(outlet=outlet).select_related("outlet").first()
    if device is None:
        return [], SendResult(SendOutcome.GONE, "removed")
    if not is_signed_in(device):
        return [], SendResult(SendOutcome.GONE, "signed_out")
    waiting = _still_worth_sending(outlet, now)
    if not waiting:
        return [], SendResult(SendOutcome.REFUSED, "out_of_date")
    local = now.astimezone(device.zone)
    sent_today = device.sent_that_day if device.sent_on == local.date() else 0
    if quiet_hours.is_night(local) or sent_today >= quiet_hours.MOST_A_DAY:
        until_morning = quiet_hours.next_time(quiet_hours.MORNING, local) - now
        return [], SendResult(SendOutcome.TOLD_TO_WAIT, "waits_for_morning", until_morning.total_seconds())

    first, *later = waiting
    topic = first.item.topic
    alike = [first, *(each for each in later if each.item.topic == topic and topic not in _EACH_ON_ITS_OWN)]
    headline = Headline(first.item, len(alike))
    text = headline.say(format_time=lambda moment: _day_and_time(moment.astimezone(device.zone)))
    # A phone that is switched off now must not get it late, or at night.
    lifetime = min(first.ends_at, quiet_hours.next_time(quiet_hours.BEDTIME, local)) - now
    result = client.post(device, {"text": text, "address": headline.url}, int(lifetime.total_seconds()))
    if result.outcome is SendOutcome.SENT:
        Device.objects.filter(pk=device.pk).update(sent_on=local.date(), sent_that_day=sent_today + 1)
    return [each.delivery for each in alike], result


def lacks_an_entry_from(contest: Contest, player_id: int | None) -> bool:
    is_a_member = Membership.objects.filter(club=contest.club_id or 0, player=player_id or 0).exists()
    entrants = list(contest.entries.values_list("owner", flat=True))
    return (
        is_a_member and contest.takes_entries() and player_id not in entrants and len(entrants) < contest.most_entries
    )


def _still_worth_sending(outlet: Outlet, now: datetime) -> list[_Waiting]:
    """Returns what waits, soonest to expire first, and deletes the deliveries that are out of date."""
    deliveries = list(outlet.deliveries.order_by("pk"))
    muted = Muted.objects.filter(player=outlet.player_id or 0).values("topic")
    items = Item.objects.exclude(topic__in=muted).to_tell().in_bulk([each.item_id for each in deliveries])
    waiting, passed = [], []
    for delivery in deliveries:
        item = items.get(delivery.item_id)
        if item and (ends_at := _expiry_of(item)) and ends_at > now:
            waiting.append(_Waiting(delivery, item, ends_at))
        else:
            passed.append(delivery.pk)
    Delivery.objects.filter(pk__in=passed).delete()
    return sorted(waiting, key=lambda each: each.ends_at)


def _expiry_of(item: Item) -> datetime | None:
    """Returns when an item is no longer worth pushing, or None if events have overtaken it."""
    match item.topic:
        case Topic.CHALLENGED if item.contest and item.contest.takes_entries():
            return item.contest.closes_at
        case Topic.DUEL_FOUGHT if item.is_unwatched:
            return item.at + _A_DUEL_IS_NEWS_FOR
        case Topic.FIGHT_SOON if _is_still_coming(item):
            return item.starts_at
        case Topic.CARD_READY if not _has_been_watched(item):
            return item.at + NIGHT_IS_NEWS_FOR_HOURS * clock.hour_length()
        case Topic.LAST_CALL if item.contest and lacks_an_entry_from(item.contest, item.actor_id):
            return item.contest.closes_at
    return None


def _has_been_watched(reminder: Item) -> bool:
    night = ArenaStatus().last_night
    if night is None or night.number != reminder.params["hour"] or not (night.bouts and reminder.actor):
        return False
    return night.has_been_watched_by(reminder.actor)


def _is_still_coming(reminder: Item) -> bool:
    coming = Item.objects.coming_title_fights().filter(gladiator=reminder.gladiator)
    return any(each.starts_at == reminder.starts_at for each in coming)


def _day_and_time(moment: datetime) -> str:
    values = {"weekday": date_format(moment, "l"), "time": date_format(moment, "TIME_FORMAT")}
    return _("%(weekday)s %(time)s") % values
