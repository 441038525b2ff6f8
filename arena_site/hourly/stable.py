"""What an owner is shown of their gladiators: where each stands in its race, and its orders."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef

from arena_site.accounts.models import Player
from arena_site.hourly.models import Order, Standing
from arena_site.hourly.rules.orders import Instruction
from combat.models import Record
from gladiators.models import Gladiator
from titles.offers import Offer, offer_in_class


@dataclass(frozen=True, slots=True)
class Racer:
    gladiator: Gladiator
    line: Standing
    """On its class's board."""
    is_offered_a_shot: bool


def racers_of(player: Player) -> list[Racer]:
    """In order of entry. Told its boards, SQLite would walk all of them."""
    lines = Standing.objects.filter(gladiator__owner=player, gladiator__record__withdrawn_in=None)
    lines = lines.filter(board=F("weight_class")).select_related("gladiator__record", "gladiator__honors")
    rows = lines.defer("gladiator__build_data").annotate(offer=offer_in_class("board"))
    racers = [Racer(line.gladiator, line, Offer.to(line.gladiator_id, line.offer) is not None) for line in rows]
    return sorted(racers, key=lambda each: each.gladiator.record.entry)


def orders_for_the_owner(**whose: object) -> list[Order]:
    """With all that their notices name."""
    withdrawal = Order.objects.filter(hour=None, for_heir=OuterRef("gladiator"))
    rows = Order.objects.for_owners_eyes().filter(**whose).select_related("for_heir")
    orders: list[Order] = list(rows.annotate(pairs_with_a_withdrawal=Exists(withdrawal)))
    named = Gladiator.objects.only("name", "owner").in_bulk([pk for each in orders for pk in each.in_the_way or ()])
    for order in orders:
        order.gladiators_in_the_way = [named[pk] for pk in order.in_the_way or ()]
    return orders


def forebear_stays() -> Exists:
    """For a query of heirs: whether the forebear is in the arena, with no order to leave it."""
    leaving = Order.objects.filter(hour=None, instruction=Instruction.WITHDRAW, gladiator=OuterRef("pk"))
    return Exists(Record.objects.in_arena().filter(~Exists(leaving), pk=OuterRef("heir_of")))
