"""Which classes are due a title fight on the coming fight night."""

from collections.abc import Iterable

from arena_site.hourly.coming_withdrawals import ComingWithdrawals
from combat.rules.meetings import Kind
from gladiators.models import Gladiator
from titles.championships import Championship


def is_on(title: Championship, leavers: ComingWithdrawals) -> bool:
    """Whether the class has a title fight to come that no withdrawal upsets."""
    return bool(title.next_fighters) and not any(each in leavers for each in title.next_fighters)


def in_the_lineup(titles: Iterable[Championship], leavers: ComingWithdrawals) -> list[Championship]:
    return [title for title in titles if is_on(title, leavers)]


def opponents_of(gladiator: Gladiator, title: Championship) -> list[Gladiator]:
    """Lists whom a gladiator in the line-up may meet for the title. There are two while a dispute is to come."""
    *challengers, seat = title.next_fighters
    return challengers if gladiator == seat else [seat]


def may_pick(player_id: int | None, title: Championship) -> bool:
    """A pick needs both fighters to be known, and neither to be the player's own."""
    return title.bout_kind == Kind.TITLE and not (
        player_id and player_id in (each.owner_id for each in title.next_fighters)
    )
