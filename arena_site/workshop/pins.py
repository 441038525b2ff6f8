"""The opponents that a reader has pinned in the workshop. A cookie holds them, so they follow from draft to draft."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from arena_site.common import params
from arena_site.common.cookies import cookie_name
from arena_site.workshop import field
from arena_site.workshop.field import Opponent

MOST_PINNED = 5

_COOKIE = cookie_name("pins")
_KEPT = timedelta(days=90)


def pinned(request: HttpRequest) -> list[Opponent]:
    ids = dict.fromkeys(map(int, re.findall("[0-9]{1,15}", request.COOKIES.get(_COOKIE, ""))))
    return field.with_ids(list(ids)[:MOST_PINNED])


def change(request: HttpRequest) -> None:
    """Pins or unpins as the form asks, for the rest of this request. `remember` makes it last."""
    wanted, unwanted = params.number(request.POST, "pin"), params.number(request.POST, "unpin")
    ids = dict.fromkeys([*(each.public_id for each in pinned(request)), wanted])
    request.COOKIES[_COOKIE] = "-".join([str(pk) for pk in ids if pk and pk != unwanted][:MOST_PINNED])


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    pins = request.COOKIES[_COOKIE]
    response.set_cookie(_COOKIE, pins, _KEPT, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response
