"""Which classes are due a title fight on the coming fight night."""

from collections.abc import Iterable

from arena_site.hourly.expecting import Leavers
from titles.championships import Championship


def is_on(title: Championship, leavers: Leavers) -> bool:
    """Whether the class has a title fight to come that no withdrawal upsets."""
    return bool(title.billed) and not any(each in leavers for each in title.billed)


def on_the_bill(titles: Iterable[Championship], leavers: Leavers) -> list[Championship]:
    return [title for title in titles if is_on(title, leavers)]
