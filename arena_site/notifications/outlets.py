"""Opens a feed, a webhook or a digest for a player or a club."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.clubs.membership import locked_by_founder
from arena_site.common.absolute_urls import site_url
from arena_site.common.tokens import new_token
from arena_site.news.models import Outlet

_TOKEN_LETTERS = 24


@transaction.atomic
def open_outlet(request: HttpRequest, kind: str, details: dict[str, Any] | None = None, **owner: Any) -> Outlet:
    """Opens an outlet, in place of any that the `owner` has of this kind."""
    Player.objects.lock_for_update(player_of(request).pk)
    if "club" in owner:
        locked_by_founder(player_of(request), owner["club"])
    fresh = {"token": new_token(_TOKEN_LETTERS), "site": site_url(request), "is_on": True, "failures": 0}
    untried = {"last_result": "", "last_status": None, "last_tried_at": None}
    fields = fresh | untried | (details or {})
    return Outlet.objects.update_or_create(fields, fields | {"id_base": site_url(request)}, kind=kind, **owner)[0]
