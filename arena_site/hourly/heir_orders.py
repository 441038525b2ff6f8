"""Keeps an heir's entry and its forebear's withdrawal together, in whichever order their owner gave them."""

from datetime import datetime

from arena_site.hourly.models import Giver, Order
from arena_site.hourly.rules.orders import Instruction
from gladiators.models import Gladiator


def join_orders(ordered: Gladiator, now: datetime) -> None:
    """Joins a pending withdrawal to its heir's entry.

    Call it with the gladiator that has just had an order, inside the transaction that locks its owner. A forebear with
    two heirs waiting makes way for that one or, failing that, for the first.
    """
    theirs = Order.objects.pending().filter(gladiator__owner=ordered.owner_id)
    if not theirs.filter(instruction=Instruction.ENTER, gladiator__heir_of__isnull=False).exists():
        return
    # Locked in the order that the hour locks them. Any that it has taken up meanwhile drop out.
    pending = list(theirs.select_related("gladiator").select_for_update(of=["self"]))
    entries = [each for each in pending if each.instruction == Instruction.ENTER]
    entries.sort(key=lambda each: each.gladiator_id != ordered.pk)
    coming = {each.gladiator_id for each in entries}
    for withdrawal in pending:
        is_loose = withdrawal.instruction == Instruction.WITHDRAW and not withdrawal.for_heir_id
        if is_loose and withdrawal.giver == Giver.OWNER and withdrawal.gladiator_id not in coming:
            entry = next((each for each in entries if each.gladiator.heir_of_id == withdrawal.gladiator_id), None)
            if entry:
                _join(withdrawal, entry, pending, now)


def _join(withdrawal: Order, entry: Order, pending: list[Order], now: datetime) -> None:
    """Makes the two orders fall due together, with the withdrawal first, as the hour needs."""
    Order.objects.filter(pk=withdrawal.pk).update(for_heir=entry.gladiator_id)
    Order.objects.filter(pk__in=[each.pk for each in pending if each.pk >= withdrawal.pk]).update(placed_at=now)
    if entry.pk < withdrawal.pk:
        for order in (each for each in pending if each.gladiator_id == entry.gladiator_id):
            order.delete()
            order.placed_at = now
            order.save()  # with a new id, at the end of the queue
