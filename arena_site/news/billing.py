"""The news of title fights to come. Each is told once, and shown only while it stands."""

from collections.abc import Iterator
from datetime import datetime

from arena_site.common import clock
from arena_site.contests.rules.days import HOURS_A_DAY
from arena_site.news.models import Item, Topic
from arena_site.news.telling import fold_of, tell
from combat.models import Battle, Hour
from combat.rules.meetings import Kind
from titles.championships import championships


def take_down_fought(hours: tuple[int, int]) -> None:
    billed = Item.objects.filter(topic=Topic.BILLED)
    for battle in Battle.objects.title_fights().filter(hour__number__range=hours) if billed.exists() else ():
        billed.filter(gladiator__in=(battle.first, battle.second), weight_class=battle.weight_class).delete()


def bill_title_fights(last: Hour) -> None:
    """A fight that slips keeps its item. One that is overtaken is hidden for a day, in case it comes back."""
    untold = {(item.gladiator_id, item.weight_class): item for item in _as_things_stand()}
    for told in Item.objects.filter(topic=Topic.BILLED):
        if standing := untold.pop((told.gladiator_id, told.weight_class), None):
            mended = {"player": standing.player_id, "detail": standing.detail, "fold": fold_of(standing)}
            Item.objects.filter(pk=told.pk).update(**mended)
        elif datetime.fromisoformat(told.detail) < last.starts_at - HOURS_A_DAY * clock.hour_length():
            told.delete()
        elif told.player_id:
            Item.objects.filter(pk=told.pk).update(player=None)
            told.deliveries.all().delete()
    tell(untold.values())


def _as_things_stand() -> Iterator[Item]:
    for title in championships():
        if title.bout_kind != Kind.TITLE or not title.bout_at:
            continue
        about = {"weight_class": title.weight_class.value, "detail": title.bout_at.isoformat()}
        for gladiator in (corner.gladiator for corner in title.corners):
            if gladiator.owner and gladiator.owner.is_active:
                yield Item(player=gladiator.owner, topic=Topic.BILLED, gladiator=gladiator, **about)
