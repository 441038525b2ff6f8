"""Pages that are drawn once for all signed-in players, with blanks that are filled in for each.

A page is drawn for a player who does not exist, so nothing of a real one's can be in what is kept. The exception is a
gladiator's page as its owner sees it, which is kept under the owner's id.
"""

import re
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db.models import QuerySet, Subquery
from django.db.models.signals import post_migrate
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from arena_site.accounts.models import Player
from arena_site.common.cookies import MessageCookie
from arena_site.common.database import count_of
from arena_site.common.prepared import prepared
from arena_site.hourly.models import Arena, Order
from arena_site.news.reading import big_items_after
from arena_site.pages import page_cache
from arena_site.pages.home import own_parts
from arena_site.pages.masthead import Masthead, latest_hours
from arena_site.pages.page_cache import Entry, Shelf
from gladiators.models import Gladiator, Stage

_SHARED = re.compile(
    r"/(|(scoreboard|rules|hall-of-fame|titles(/\w+)?|battles(/\d+)?|hours/\d+|gladiators/(?P<pk>[0-9]{1,15}))/)"
)
_BLANK = re.compile(rb"<!--blank (\w+) (\d*)-->")
_TOKEN = re.compile(rb'(?<=name="csrfmiddlewaretoken" value=")\w+')


@prepared
def _as_things_stand(player_id: int, seen_item: int, gladiator_id: int) -> QuerySet[Any]:
    """The masthead's row, and all that the reader can change on a page between two editions."""
    orders = Order.objects.pending().filter(gladiator=gladiator_id)
    rows: QuerySet[Any] = latest_hours().annotate(
        edition=Subquery(Arena.objects.values("edition")[:1]),
        unread=count_of(big_items_after(player_id, seen_item)),
        own_stage=Subquery(Gladiator.objects.filter(pk=gladiator_id, owner=player_id).values("stage")),
        order_count=count_of(orders),
        last_order=Subquery(orders.order_by("-pk").values("pk")[:1]),
    )
    return rows[:1]


class SharedPagesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if settings.DEBUG:  # an edited template should show at once
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.shelf = Shelf()
        post_migrate.connect(self.shelf.clear)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        found = _SHARED.fullmatch(request.path_info)
        if not found or not _may_be_shared(request) or not isinstance(player := request.user, Player):
            return self.get_response(request)
        row = next(iter(_as_things_stand(player.pk, player.seen_item, int(found["pk"] or 0))), None)
        if row is None or player.is_staff or row.own_stage not in (None, Stage.ENTERED):
            return self.get_response(request)

        unread, row.unread = row.unread, 0  # the row is kept with the page
        reader = f"{player.pk} {row.order_count} {row.last_order}" if row.own_stage else "anyone"
        key, edition = (f"{reader} {request.build_absolute_uri()}", False, False), (row.edition, row.paused)
        entry = self.shelf.get(key)
        if not (entry and entry.is_current(edition)):
            masthead = Masthead()
            masthead.last_hour = row
            notices, expires = page_cache.notices_of(masthead), time.monotonic() + page_cache.LONGEST_SECONDS
            response = self._draw(request, player if row.own_stage else Player(pk=0), masthead)
            if response.status_code != 200:
                return response
            content = _TOKEN.sub(b"<!--blank token -->", response.content)
            self.shelf.put(
                key, entry := Entry(200, dict(response.headers), content, edition, masthead, notices, expires)
            )
        return HttpResponse(_filled_in(entry, request, player, unread), headers=entry.headers)

    def _draw(self, request: HttpRequest, reader: Player, masthead: Masthead) -> HttpResponse:
        player = request.user
        request.__dict__ |= {"user": reader, "masthead": masthead, "leaves_blanks": True}
        try:
            return self.get_response(request)
        finally:
            request.__dict__ |= {"user": player, "leaves_blanks": False}


def _may_be_shared(request: HttpRequest) -> bool:
    """The home page that asks again is answered in another way, as is the board of one's own."""
    is_own = "mine" in request.GET or "shown" in request.GET or request.COOKIES.get(MessageCookie.cookie_name)
    return request.method == "GET" and settings.SESSION_COOKIE_NAME in request.COOKIES and not is_own


def _filled_in(entry: Entry, request: HttpRequest, player: Player, unread: int) -> bytes:
    own = {"token": get_token(request), "unread": ""}
    if request.path_info == "/":
        own |= own_parts(player, entry.masthead)  # which marks all as read
    elif unread:
        own["unread"] = render_to_string("partials/unread.html", {"unread": unread})

    def filling(blank: re.Match[bytes]) -> bytes:
        if blank[1] == b"mine":
            return b'class="mine"' if blank[2] == b"%d" % player.pk else b""
        return own[blank[1].decode()].encode()

    return _BLANK.sub(filling, entry.content)
