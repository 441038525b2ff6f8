"""What becomes of a player's news when they are banned or delete their account, and what they can take away."""

from typing import Any

from django.db.models import QuerySet

from arena_site.accounts.models import Player
from arena_site.news.models import Device, Item, Muted, Outlet
from arena_site.news.phrasebook import Line


def close_outlets(player: Player) -> None:
    Outlet.objects.filter(player=player).delete()


def forget(players: QuerySet[Player]) -> None:
    """It writes nothing if there is nothing to forget, since every tick calls it."""
    for theirs in (
        Item.objects.filter(player__in=players),
        Item.objects.reminders().filter(actor__in=players),
        Muted.objects.filter(player__in=players),
    ):
        if theirs.exists():
            theirs.delete()


def own_data(player: Player) -> dict[str, Any]:
    items = Item.objects.filter(player=player).to_tell().order_by("pk")
    outlets = Outlet.objects.filter(player=player).order_by("kind")
    return {
        "news": [{"at": item.at, "text": Line(item).say()} for item in items],
        "news_outlets": [{"kind": each.kind, "url": each.service_address, "is_on": each.is_on} for each in outlets],
        "push_devices": list(Device.objects.filter(outlet__player=player).order_by("pk").values("time_zone")),
        "not_pushed": sorted(Muted.objects.filter(player=player).values_list("topic", flat=True)),
    }
