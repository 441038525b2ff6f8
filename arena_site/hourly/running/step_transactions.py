"""How any number of workers can attempt one hour and still play it once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from arena_site.common.database import set_idle_timeout
from combat.models import Hour

LONGEST_SILENCE = 60
"""Seconds that a worker may fall silent in the middle of a step before others can take over."""


class Overtaken(Exception):
    """Another worker has moved this hour on, so what this one has in memory is out of date."""


def unchanged(hour: Hour) -> dict[str, Any]:
    """Returns a filter that matches the hour's row only as this worker left it.

    After a restore, another hour may have its number.
    """
    return {"number": hour.number, "secret": hour.secret, "steps": hour.steps}


@contextmanager
def step(hour: Hour, count: int = 1, **progress: Any) -> Iterator[None]:
    """One transaction for `count` steps, which commits only if no other has since this worker's last.

    No lock outlives it, so a worker that is killed or frozen between steps holds nobody up.
    """
    progress["steps"] = hour.steps + count
    with transaction.atomic():
        set_idle_timeout(LONGEST_SILENCE)
        if not Hour.objects.filter(**unchanged(hour)).update(**progress):
            raise Overtaken
        yield
    for name, value in progress.items():
        setattr(hour, name, value)
