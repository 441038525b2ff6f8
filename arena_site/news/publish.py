"""Stores items of news with their deliveries. Call it inside the transaction that stores what they tell."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy

from django.db.models import Q

from arena_site.clubs.models import Membership
from arena_site.hourly.rules.milestones import MilestoneKind
from arena_site.news.models import PUSHED, Delivery, Item, Outlet, Topic

_MOMENTS = {MilestoneKind.BELT, MilestoneKind.TITLE_WON, Topic.WON, Topic.SEASON, Topic.LAUREL}
_NEEDS_ATTENTION = {
    Topic.CHALLENGED,
    Topic.ON_THE_BILL,
    Topic.OFFERED,
    Topic.TURNED_DOWN,
    Topic.REMOVED,
    Topic.RENAMED,
    Topic.TOOK_OVER,
    Topic.HOOK_OFF,
    Topic.DIGEST_OFF,
    Topic.UNBANNED,
    Topic.LAURELS,
    Topic.MONTH,
}
_URGENT = {Topic.CHALLENGED, Topic.DUEL_FOUGHT}
# Only a gladiator's latest class is worth telling.
_FOLDED_ACROSS_CLASSES = {MilestoneKind.MOVED_UP, MilestoneKind.HELD}
_FOLDED_ACROSS_FIGURES = {MilestoneKind.MOVED_UP, Topic.HUNTED}


def tell(items: Iterable[Item]) -> None:
    if not (items := list(items)):
        return
    for item in items:
        item.is_big = item.is_big or item.topic in _MOMENTS or (item.topic in _NEEDS_ATTENTION and not item.club_id)
        item.fold = fold_of(item)
    Item.objects.bulk_create(items)
    readers = Q(player__in={item.player_id for item in items}) | Q(club__in={item.club_id for item in items})
    outlets = defaultdict(list)
    for outlet in Outlet.objects.filter(readers, is_on=True).exclude(kind=Outlet.Kind.FEED):
        outlets[outlet.player_id, outlet.club_id].append(outlet)
    Delivery.objects.bulk_create(
        Delivery(outlet=outlet, item=item, is_urgent=item.topic in _URGENT and outlet.kind != Outlet.Kind.DIGEST)
        for item in items
        for outlet in outlets[item.player_id, item.club_id]
        if (item.topic in PUSHED if outlet.kind == Outlet.Kind.PUSH else _goes_outside(item))
    )


def _goes_outside(item: Item) -> bool:
    """Whether an item may go to an outlet other than a push device.

    Being next in line for a title may not, since it changes too often. Nor may a club's copy of a contest's laurel,
    which would tell the club's chat who won a duel.
    """
    return item.topic != MilestoneKind.HELD and not (item.topic == Topic.LAUREL and item.club_id and item.contest_id)


def fold_of(item: Item) -> str:
    """Returns the key that repeats share. It is stored, and a reminder is written once for each."""
    weight_class = "" if item.topic in _FOLDED_ACROSS_CLASSES else item.weight_class
    contest = None if item.topic == Topic.DUEL_FOUGHT and item.player_id else item.contest_id
    values = (value for value in item.params.values() if not isinstance(value, list))  # A list could be too long.
    params = "" if item.topic in _FOLDED_ACROSS_FIGURES else " ".join(map(str, values))
    parts = item.topic, item.gladiator_id, weight_class, contest, item.actor_id, item.about_club_id, params
    return " ".join(str(part or "") for part in parts)


def for_their_clubs(items: Iterable[Item]) -> list[Item]:
    """Returns a copy of each player's big moment for every club that they are in."""
    moments = [item for item in items if item.topic in _MOMENTS and not item.was_read]
    copies = []
    for member in Membership.objects.filter(player__in={item.player_id for item in moments}).order_by("pk"):
        for item in moments:
            if item.player_id == member.player_id:
                theirs = copy(item)
                theirs.player_id = None
                theirs.club_id = member.club_id
                theirs.actor_id = member.player_id
                copies.append(theirs)
    return copies
