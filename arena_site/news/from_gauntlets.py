"""Tells each ghost's owner how their ghosts did, once the day has ended."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from arena_site.gauntlet.ghosts import ghost_records, named_owners
from arena_site.gauntlet.models import Gauntlet
from arena_site.news.models import Item, Topic
from arena_site.news.publish import tell


def ghosts_told(now: datetime | None = None) -> Iterator[None]:
    """It pauses after each day, outside any transaction."""
    untold = Gauntlet.objects.filter(is_told=False, ends_at__lte=now or timezone.now())
    for gauntlet in list(untold.order_by("pk")):
        items = _items_for(gauntlet)
        with transaction.atomic():
            if untold.filter(pk=gauntlet.pk).update(is_told=True):
                tell(items)
        yield


def _items_for(gauntlet: Gauntlet) -> list[Item]:
    """An owner whose ghosts met nobody is told nothing."""
    fights, wins = Counter[int](), Counter[int]()
    for record in ghost_records(gauntlet):
        fights[record.owner] += record.fights
        wins[record.owner] += record.wins
    return [
        Item(
            player_id=owner,
            topic=Topic.GHOSTS,
            at=gauntlet.ends_at,
            params={"gauntlet": gauntlet.pk, "wins": wins[owner], "fights": fights[owner]},
        )
        for owner in sorted(named_owners(gauntlet.track.ghosts))
        if fights[owner]
    ]
