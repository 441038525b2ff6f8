"""A player's news: its download, and its removal when they are banned or delete their account."""

from typing import Any

from django.db.models import QuerySet

from arena_site.accounts.models import Player
from arena_site.hourly.last_night import HiddenNight
from arena_site.news.headlines import Headline
from arena_site.news.models import Device, Item, Muted, Outlet
from arena_site.news.unwatched import given_away_by
from gladiators.rules.translation import in_english


def close_outlets(player: Player) -> None:
    Outlet.objects.filter(player=player).delete()


def forget(players: QuerySet[Player]) -> None:
    """Deletes these players' news. It writes nothing if there is none, since every tick calls it."""
    for theirs in (
        Item.objects.filter(player__in=players),
        Item.objects.reminders().filter(actor__in=players),
        Muted.objects.filter(player__in=players),
    ):
        if theirs.exists():
            theirs.delete()


def own_data(player: Player, hidden: HiddenNight) -> dict[str, Any]:
    items = Item.objects.filter(player=player).exclude(given_away_by(hidden)).to_tell().order_by("pk")
    outlets = Outlet.objects.filter(player=player).order_by("kind")
    with in_english():
        news = [{"at": item.at, "text": Headline(item).say()} for item in items]
    return {
        "news": news,
        "news_outlets": [{"kind": each.kind, "url": each.origin, "is_on": each.is_on} for each in outlets],
        "push_devices": list(Device.objects.filter(outlet__player=player).order_by("pk").values("time_zone")),
        "not_pushed": sorted(Muted.objects.filter(player=player).values_list("topic", flat=True)),
    }
