"""Which classes are due a title fight on the coming fight night."""

from collections.abc import Iterable

from arena_site.hourly.coming_withdrawals import ComingWithdrawals
from titles.championships import Championship


def is_on(title: Championship, leavers: ComingWithdrawals) -> bool:
    """Whether the class has a title fight to come that no withdrawal upsets."""
    return bool(title.next_fighters) and not any(each in leavers for each in title.next_fighters)


def in_the_lineup(titles: Iterable[Championship], leavers: ComingWithdrawals) -> list[Championship]:
    return [title for title in titles if is_on(title, leavers)]
