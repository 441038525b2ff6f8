"""What an owner is shown of their gladiators: each one's standing, and its pending orders."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from arena_site.accounts.models import Player
from arena_site.hourly.models import Order, Standing
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.rules.scoreboards import Board
from combat.models import Record
from gladiators.models import Gladiator
from titles.rules.classes import WeightClass


@dataclass(frozen=True, slots=True)
class OwnGladiator:
    """One of a player's gladiators in the arena, with its places on the scoreboards."""

    gladiator: Gladiator
    line: Standing
    """Its place on its class's board."""
    forecast: Standing
    """Its place on the overall board, which also says what it does next."""


def gladiators_in_the_arena(player: Player) -> list[OwnGladiator]:
    """Lists a player's gladiators, those below Mars first. The query names no board, or SQLite would walk all of it."""
    lines = Standing.objects.filter(gladiator__owner=player, gladiator__record__withdrawn_in=None)
    lines = lines.exclude(board__in=(Board.PLAYERS, Board.MONTH, Board.OPENING))
    rows = lines.select_related("gladiator__record", "gladiator__honors").defer("gladiator__build_data")
    found = {(line.board, line.gladiator_id): line for line in rows}
    own_gladiators = [
        OwnGladiator(line.gladiator, line, found[Board.OVERALL, pk])
        for (board, pk), line in found.items()
        if board == line.weight_class
    ]
    return sorted(
        own_gladiators, key=lambda each: (each.line.weight_class == WeightClass.MARS, each.gladiator.record.entry)
    )


def orders_for_the_owner(**whose: object) -> list[Order]:
    """Loads the orders that match this filter, with the other gladiators that their notices name."""
    withdrawal = Order.objects.filter(hour=None, for_heir=OuterRef("gladiator"))
    rows = Order.objects.for_owners_eyes().filter(**whose).select_related("for_heir", "gladiator")
    stays = forebear_stays("gladiator__heir_of")
    orders: list[Order] = list(rows.annotate(pairs_with_a_withdrawal=Exists(withdrawal), forebear_stays=stays))
    named = Gladiator.objects.only("name", "owner").in_bulk([pk for each in orders for pk in each.in_the_way or ()])
    for order in orders:
        order.gladiators_in_the_way = [named[pk] for pk in order.in_the_way or ()]
    return orders


def forebear_stays(forebear: str = "heir_of") -> Exists:
    """Annotates a query of heirs with whether each one's forebear is in the arena, with no order to leave it."""
    leaving = Order.objects.filter(hour=None, instruction=Instruction.WITHDRAW, gladiator=OuterRef("pk"))
    return Exists(Record.objects.in_arena().filter(~Exists(leaving), pk=OuterRef(forebear)))
