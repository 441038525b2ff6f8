"""How any number of workers can attempt one hour and still play it once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from combat.models import Hour


class Overtaken(Exception):
    """Another worker has moved this hour on, so what this one has in memory is out of date."""


@contextmanager
def step(hour: Hour, **progress: Any) -> Iterator[None]:
    """One transaction, which commits only if no other step has since this worker's last.

    No lock outlives it, so a worker that is killed or frozen between steps holds nobody up.
    """
    progress["steps"] = hour.steps + 1
    with transaction.atomic():
        if not Hour.objects.filter(pk=hour.pk, steps=hour.steps).update(**progress):
            raise Overtaken
        yield
    for name, value in progress.items():
        setattr(hour, name, value)
