"""Placing and canceling orders. This is all that a request may do to the roster."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from arena_site.accounts.blocking import WordFilter
from arena_site.accounts.models import Player
from arena_site.common import clock
from arena_site.common.clock import format_utc
from arena_site.hourly import heir_orders
from arena_site.hourly.models import Arena, Giver, Order
from arena_site.hourly.rules.orders import (
    Instruction,
    Refusal,
    entry_refusal,
    entry_window_opens,
    first_hour_with_room,
    rising,
)
from combat.hour_terms import terms_after
from combat.models import Hour, Record
from gladiators.blocked_words import has_blocked_words
from gladiators.models import Gladiator, Stage


class OrderRefused(Exception):
    def __init__(self, refusal: Refusal, more: str = "") -> None:
        super().__init__(f"{refusal.message} {more}".strip())
        self.refusal = refusal


def coming_hour(moment: datetime, last: Hour | None) -> datetime:
    """When an order placed at this moment takes effect. The last hour is ahead of it if the clock was set back."""
    return clock.next_hour_start(max(moment, last.starts_at) if last else moment)


def recent_entries(owner_id: int, hour: int) -> set[int]:
    return set(_entry_hours(owner_id, hour))


def fights_by_gladiator(owner_id: int) -> dict[int, int]:
    """Maps each gladiator that the player has in the arena to its number of fights."""
    records = Record.objects.in_arena().filter(gladiator__owner=owner_id).order_by("entry")
    return dict(records.values_list("pk", F("wins") + F("losses")))


def _entry_hours(owner_id: int, hour: int) -> dict[int, int]:
    records = Record.objects.filter(gladiator__owner=owner_id, entered_in__elapsed__gte=entry_window_opens(hour))
    return dict(records.values_list("pk", "entered_in__elapsed"))


@transaction.atomic
def place_order(
    gladiator: Gladiator, instruction: Instruction, now: datetime | None = None, withdraws_forebear: bool = False
) -> None:
    """Stores an owner's order. Giving it twice is the same as giving it once."""
    assert gladiator.owner_id is not None
    Player.objects.lock_for_update(gladiator.owner_id)
    pending = list(Order.objects.pending().filter(gladiator__owner=gladiator.owner_id))
    own = {order.instruction: order for order in pending if order.gladiator_id == gladiator.pk}
    # Never before an earlier order, so that they fall due in sequence even if the clock steps back.
    placed_at = max([now or timezone.now(), *(order.placed_at for order in pending)])

    if instruction in own:
        if withdraws_forebear and _withdraw_forebear(gladiator, pending, placed_at):
            heir_orders.join_orders(gladiator, placed_at)
        return

    if instruction is Instruction.ENTER:
        if not Gladiator.objects.filter(pk=gladiator.pk, stage=Stage.DRAFT).update(stage=Stage.LOCKED):
            raise OrderRefused(Refusal.ALREADY_ENTERED)
        locked = Gladiator.objects.get(pk=gladiator.pk)  # it may have been edited since the caller read it
        if has_blocked_words(locked.build, locked.motto, WordFilter()):
            raise OrderRefused(Refusal.BLOCKED_WORD)
        if withdraws_forebear:
            pending += _withdraw_forebear(locked, pending, placed_at)
        _check_room(gladiator.owner_id, pending, placed_at)
    else:
        record = Record.objects.in_arena().filter(pk=gladiator.pk).first()
        if not record and Instruction.ENTER not in own:
            raise OrderRefused(Refusal.NOT_IN_ARENA)
        if instruction is not Instruction.WITHDRAW and not _changes_standing_order(instruction, record, own):
            return
    Order.objects.create(gladiator=gladiator, instruction=instruction, placed_at=placed_at)
    if instruction in (Instruction.ENTER, Instruction.WITHDRAW):
        heir_orders.join_orders(gladiator, placed_at)
    _show_if_withdrawal(instruction)


@transaction.atomic
def cancel_order(order: Order) -> bool:
    """Returns False if the hour has taken the order up.

    An heir's entry and its forebear's withdrawal are canceled together.
    """
    if order.gladiator.owner_id:
        Player.objects.hold(order.gladiator.owner_id)
    entering = order.gladiator_id if order.instruction == Instruction.ENTER else order.for_heir_id
    together = Q(pk=order.pk) | (Q(gladiator=entering) | Q(for_heir=entering) if entering else Q())
    orders = list(Order.objects.pending().filter(together))  # in the order that the hour locks them
    if order not in orders or not all(map(_delete_if_pending, orders)):
        return False
    Gladiator.objects.filter(pk=entering or 0).update(stage=Stage.DRAFT)
    for each in orders:
        _show_if_withdrawal(each.instruction)
    return True


@transaction.atomic
def remove_from_arena(gladiator: Gladiator) -> None:
    """Orders a withdrawal that the owner cannot cancel.

    A gladiator that has yet to enter goes back to being a draft.
    """
    if gladiator.owner_id:
        Player.objects.hold(gladiator.owner_id)
    pending = Order.objects.pending().filter(gladiator=gladiator)
    # A withdrawal for an heir keeps its place in the queue, so that the heir still finds room.
    if pending.filter(for_heir__isnull=False).update(for_heir=None, giver=Giver.OPERATOR):
        return
    for order in pending.exclude(instruction=Instruction.WITHDRAW, giver=Giver.OPERATOR):
        cancel_order(order)
    if Record.objects.in_arena().filter(pk=gladiator.pk).exists() and not pending.exists():
        Order.objects.create(
            gladiator=gladiator, instruction=Instruction.WITHDRAW, giver=Giver.OPERATOR, placed_at=timezone.now()
        )
        _show_if_withdrawal(Instruction.WITHDRAW)


def bring_back_future_orders(start: datetime) -> None:
    """Redates orders from a clock that was far ahead. They would never fall due, nor would their owners' later ones."""
    too_far = max(start, timezone.now()) + clock.hour_length() + timedelta(hours=1)
    Order.objects.pending().filter(placed_at__gt=too_far).update(placed_at=start - timedelta(microseconds=1))


def withdraw_stable(player: Player) -> None:
    for gladiator in player.gladiators.exclude(stage=Stage.DRAFT).filter(record__withdrawn_in=None):
        remove_from_arena(gladiator)


def _show_if_withdrawal(instruction: str) -> None:
    """Pages take a coming withdrawal into account, so those that are cached must be drawn again."""
    if instruction == Instruction.WITHDRAW:
        Arena.new_edition()


def _delete_if_pending(order: Order) -> bool:
    return bool(Order.objects.filter(pk=order.pk, hour=None).delete()[0])


def _changes_standing_order(instruction: Instruction, record: Record | None, own: dict[str, Order]) -> bool:
    """Drops a pending order to the contrary, and says whether a new order is still needed."""
    contrary = own.get(Instruction.TAKE_SHOTS) or own.get(Instruction.DECLINE_SHOTS)
    if contrary:
        return not _delete_if_pending(contrary)
    return (record.takes_title_shots if record else True) != (instruction is Instruction.TAKE_SHOTS)


def _withdraw_forebear(heir: Gladiator, pending: list[Order], placed_at: datetime) -> list[Order]:
    """Returns the order, unless the forebear has gone or is going anyway. It is joined to the heir's afterwards."""
    is_going = any(
        each.gladiator_id == heir.heir_of_id and each.instruction == Instruction.WITHDRAW for each in pending
    )
    if is_going or not Record.objects.in_arena().filter(pk=heir.heir_of_id or 0).exists():
        return []
    order = Order(gladiator_id=heir.heir_of_id, instruction=Instruction.WITHDRAW, placed_at=placed_at)
    order.save()
    _show_if_withdrawal(Instruction.WITHDRAW)
    return [order]


def _check_room(owner_id: int, pending: list[Order], placed_at: datetime) -> None:
    """Tells the player now what the hour would find. The hour checks again, and has the last word."""

    def ordered_to(instruction: Instruction) -> set[int]:
        return {order.gladiator_id for order in pending if order.instruction == instruction}

    last = Hour.objects.last()
    start = coming_hour(placed_at, last)
    hour = last.elapsed_at(start) if last else 0
    entering = ordered_to(Instruction.ENTER)
    entries = _entry_hours(owner_id, hour) | dict.fromkeys(entering, hour)
    stable = fights_by_gladiator(owner_id) | dict.fromkeys(sorted(entering), 0)
    stable = {pk: fights for pk, fights in stable.items() if pk not in ordered_to(Instruction.WITHDRAW)}
    refusal = entry_refusal(stable, len(entries), terms_after(last).rules)
    if refusal is None:
        return
    advice = []
    if refusal is Refusal.TOO_MANY_RISING:
        names = Gladiator.objects.filter(pk__in=rising(stable)).order_by("pk").values_list("name", flat=True)
        quoted = [_("“%(name)s”") % {"name": name} for name in names]
        advice.append(_("Yours are %(names)s.") % {"names": get_text_list(list(quoted), _("and"))})
    if (hours_to_wait := first_hour_with_room(list(entries.values())) - hour) > 0:
        if refusal is not Refusal.TOO_MANY_ENTRIES:
            advice += [_("Even then you must wait."), Refusal.TOO_MANY_ENTRIES.message]
        opens = start + (hours_to_wait - 1) * clock.hour_length()  # an order is given in the hour before its own
        times = {"wait": timeuntil(opens + timedelta(seconds=59), placed_at), "date": format_utc(opens)}
        advice.append(_("You can enter another in %(wait)s, from %(date)s.") % times)
    raise OrderRefused(refusal, " ".join(advice))
