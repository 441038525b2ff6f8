"""Writes the news of laurels, each once its owner may know of it. Those from old history share one item."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from arena_site.contests.models import Entry
from arena_site.laurels.awarding import laurels_awarded
from arena_site.laurels.models import UNTOLD, Counted, Laurel
from arena_site.news.models import Item, Topic
from arena_site.news.publish import for_their_clubs, tell

_ROWS_AT_ONCE = 100


def laurels_told() -> Iterator[None]:
    """Awards the laurels that are due, pausing between transactions, and then writes their news."""
    yield from laurels_awarded()
    if not _ready():
        return
    with transaction.atomic():
        Counted.objects.select_for_update().get()  # Without the lock, two workers would both write the news.
        ready = _ready()
        for each in ready:
            each.is_told = True
        Laurel.objects.bulk_update(ready, ["is_told"], batch_size=_ROWS_AT_ONCE)
        items = [_item_for(each) for each in ready if not each.is_from_history]
        veterans = sorted({each.player_id for each in ready if each.is_from_history and not each.knows_of_the_past})
        tell(
            [
                *items,
                *for_their_clubs(items),
                *(Item(player_id=each, actor_id=each, topic=Topic.LAURELS) for each in veterans),
            ]
        )


def _ready() -> list[Any]:
    """Returns the laurels to tell. Each says whether its owner has already been told of those from old history."""
    is_held_back = Exists(Entry.objects.unwatched_by(OuterRef("player")).filter(contest=OuterRef("contest")))
    told = Laurel.objects.filter(player=OuterRef("player"), is_from_history=True, is_told=True)
    untold = Laurel.objects.filter(UNTOLD, ~is_held_back).annotate(knows_of_the_past=Exists(told))
    return [each for each in untold.order_by("earned_at", "pk") if not _has_another_to_watch(each)]


def _has_another_to_watch(laurel: Laurel) -> bool:
    earlier = laurel.contests - {laurel.contest}
    return bool(earlier) and Entry.objects.unwatched_by(laurel.player_id).filter(contest__in=earlier).exists()


def _item_for(laurel: Any) -> Item:
    return Item(
        player_id=laurel.player_id,
        actor_id=laurel.player_id,
        topic=Topic.LAUREL,
        params={"laurel": laurel.key},
        at=laurel.earned_at,
        battle=laurel.battle,
        contest_id=laurel.contest,
    )
