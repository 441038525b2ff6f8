"""The opponents that a reader has pinned in the builder. A cookie holds them, so they follow from draft to draft."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from arena_site.common import params
from arena_site.common.cookies import cookie_name
from arena_site.workshop import opponent_queries
from arena_site.workshop.opponent_queries import Opponent

MOST_PINNED = 5

_COOKIE = cookie_name("pins")
_KEPT = timedelta(days=90)


def pinned(request: HttpRequest) -> list[Opponent]:
    return opponent_queries.with_ids(_ids_in(request.COOKIES.get(_COOKIE, "")))


def follow_link(request: HttpRequest) -> HttpResponse:
    """Puts a link's pins first, and drops them from the URL, so that a reload undoes no later change."""
    query = request.GET.copy()
    ids = _ids_in("-".join([*query.pop("pin"), request.COOKIES.get(_COOKIE, "")]))
    request.COOKIES[_COOKIE] = "-".join(map(str, ids))
    return remember(request, redirect(reverse("builder", query=query)))


def change(request: HttpRequest) -> None:
    """Pins or unpins as the form asks, for the rest of this request. `remember` makes it last."""
    wanted, unwanted = params.number(request.POST, "pin"), params.number(request.POST, "unpin")
    ids = dict.fromkeys([*(each.public_id for each in pinned(request)), wanted])
    request.COOKIES[_COOKIE] = "-".join([str(pk) for pk in ids if pk and pk != unwanted][:MOST_PINNED])


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    pins = request.COOKIES[_COOKIE]
    response.set_cookie(_COOKIE, pins, _KEPT, secure=request.is_secure(), httponly=True, samesite="Lax")
    return response


def _ids_in(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, re.findall("[0-9]{1,15}", text))))[:MOST_PINNED]
