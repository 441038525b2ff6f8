"""Sends the deliveries that are due. Any number of senders may run at once.

A sender leases an outlet, sends with no transaction open, and only then deletes the deliveries. So a sender that is
killed loses nothing, and at worst its last message goes again.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, override

from arena_site.common import clock
from arena_site.common.absolute_urls import with_language
from arena_site.hourly.last_night import HiddenNight
from arena_site.news.headlines import Headline
from arena_site.news.inbox import summary, tallies_after
from arena_site.news.models import Delivery, Item, Outlet, Topic
from arena_site.news.publish import tell
from arena_site.notifications import digest, webhooks
from arena_site.notifications.push.messages import push_next
from arena_site.notifications.send_results import SendOutcome, SendResult

LEASE = timedelta(seconds=60)
MOST_FAILURES = 30
"""An outlet is switched off after this many failures in a row, which takes about a day."""

_FIRST_WAIT, _LONGEST_WAIT = 30, 3600
_MOST_AT_ONCE = 500
_ROOM_FOR_THE_REST = 400


def send_due() -> None:
    _follow_a_clock_set_back()
    _drop_orphans()
    while outlet := _take_one():
        with override(outlet.language):
            _send(outlet)


def _send(outlet: Outlet) -> None:
    if outlet.kind == Outlet.Kind.PUSH:
        _record_result(outlet, *push_next(outlet))
        return
    is_batch = outlet.next_batch_at <= timezone.now()
    waiting = outlet.deliveries.filter(Q() if is_batch else Q(is_urgent=True))
    deliveries = list(waiting.order_by("pk")[:_MOST_AT_ONCE])
    items = Item.objects.filter(pk__in=[each.item_id for each in deliveries if each.item_id])
    headlines = summary(list(items.to_tell()))
    if outlet.kind == Outlet.Kind.DIGEST:
        _send_digest(outlet, deliveries, headlines)
    elif deliveries:
        _send_to_hook(outlet, deliveries, headlines)


def _follow_a_clock_set_back() -> None:
    """Moves every outlet's waits back with the clock, so that each keeps its length."""
    now = timezone.now()
    for outlet in Outlet.objects.filter(waits_since__gt=now):
        leap = outlet.waits_since - now
        moved = {"not_before": outlet.not_before - leap, "next_batch_at": outlet.next_batch_at - leap}
        Outlet.objects.filter(pk=outlet.pk, waits_since=outlet.waits_since).update(waits_since=now, **moved)


def _drop_orphans() -> None:
    if (orphans := Delivery.objects.filter(~Exists(Outlet.objects.filter(pk=OuterRef("outlet"))))).exists():
        orphans.delete()


def _take_one() -> Outlet | None:
    now, waiting = timezone.now(), Delivery.objects.filter(outlet=OuterRef("pk"))
    has_a_batch = Q(next_batch_at__lte=now) & (Q(kind=Outlet.Kind.DIGEST) | Exists(waiting))
    due = Outlet.objects.filter(has_a_batch | Exists(waiting.filter(is_urgent=True)), is_on=True, not_before__lte=now)
    for pk in due.order_by("not_before").values_list("pk", flat=True):
        if due.filter(pk=pk).update(not_before=now + LEASE, waits_since=now):
            return Outlet.objects.filter(pk=pk).select_related("player", "club").first()
    return None


def _send_digest(outlet: Outlet, deliveries: list[Delivery], headlines: list[Headline]) -> None:
    total, tallies = tallies_after(outlet.player_id or 0, outlet.after_battle, HiddenNight())
    tomorrow = timezone.now() + digest.DAY
    if headlines or tallies:
        counted = max(total.last_battle, outlet.after_battle)
        result = digest.send(outlet, headlines, total, tallies)
        _record_result(outlet, deliveries, result, next_batch_at=tomorrow, after_battle=counted)
    else:
        Outlet.objects.filter(pk=outlet.pk).update(next_batch_at=tomorrow)


def _send_to_hook(outlet: Outlet, deliveries: list[Delivery], headlines: list[Headline]) -> None:
    if webhooks.url_error(outlet.url, settings.ARENA_WEBHOOK_HOSTS):
        result = SendResult(SendOutcome.GONE, "host_not_allowed")
    else:
        is_a_test = any(each.item_id is None for each in deliveries)
        result = webhooks.post(outlet.url, message(outlet, headlines, is_a_test), outlet.link("/"))
    only_urgent = all(each.is_urgent for each in deliveries)
    next_batch_at = outlet.next_batch_at if only_urgent else timezone.now() + clock.hour_length()
    _record_result(outlet, deliveries, result, next_batch_at=next_batch_at)


def message(outlet: Outlet, headlines: Sequence[Headline], is_a_test: bool = False) -> list[str]:
    """Returns as many lines as the webhook's service takes, and a link to the rest."""
    service = webhooks.service_at(outlet.url)
    said = [_("This is a test from The Arena. News will come here.")] if is_a_test else []
    for index, headline in enumerate(headlines):
        text = f"{headline.say(service.quote)} {service.link(with_language(outlet.link(headline.url)))}"
        if len("\n".join([*said, text]).encode("utf-16")) // 2 > service.longest - _ROOM_FOR_THE_REST:
            rest = reverse("club_news", args=[outlet.club_id]) if outlet.club_id else reverse("news")
            left = len(headlines) - index
            more = ngettext("There is %(count)s more.", "There are %(count)s more.", left) % {"count": left}
            return [*said, f"{more} {service.link(outlet.link(rest))}"]
        said.append(text)
    return said


@transaction.atomic
def _record_result(outlet: Outlet, deliveries: list[Delivery], result: SendResult, **once_done: object) -> None:
    now = timezone.now()
    failures = outlet.failures + 1 if result.outcome is SendOutcome.FAILED else 0
    is_done = result.outcome in (SendOutcome.SENT, SendOutcome.REFUSED)
    # A failure says nothing about a device, and what waits for one is dropped when its moment has passed.
    has_failed_for_good = failures >= MOST_FAILURES and outlet.kind != Outlet.Kind.PUSH
    is_on = result.outcome is not SendOutcome.GONE and not has_failed_for_good
    back_off = min(_FIRST_WAIT * 2 ** (failures - 1), _LONGEST_WAIT) if failures else 0
    wait = max(back_off, result.wait_seconds)
    state = {"last_result": result.code, "last_status": result.status, "last_tried_at": now, "failures": failures}
    state |= {"is_on": is_on, "waits_since": now, "not_before": now + timedelta(seconds=wait)}
    as_it_was = Outlet.objects.filter(pk=outlet.pk, token=outlet.token)  # Its owner may have changed it meanwhile.
    is_the_same = as_it_was.update(**state, **(once_done if is_done else {}))
    if is_done:
        Delivery.objects.filter(pk__in=[each.pk for each in deliveries]).delete()
    if is_the_same and not is_on:
        outlet.deliveries.all().delete()
        if outlet.kind == Outlet.Kind.PUSH:
            as_it_was.delete()  # A browser that still wants messages subscribes again at its next visit.
        elif outlet.kind == Outlet.Kind.HOOK:
            owner = outlet.club.founder_id if outlet.club else outlet.player_id
            tell([Item(player_id=owner, topic=Topic.HOOK_OFF, about_club=outlet.club)])
        else:
            tell([Item(player_id=outlet.player_id, topic=Topic.DIGEST_OFF)])
