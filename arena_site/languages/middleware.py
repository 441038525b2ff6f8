"""Chooses the language of each request: a player's own, a visitor's choice, the browser's, or else the arena's."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from arena_site.accounts.models import Player
from arena_site.common.language import known_language

_ALWAYS_IN_ENGLISH = ("/api/", "/admin/", "/healthz")


class LanguageMiddleware(LocaleMiddleware):
    """Settles a visitor's language, with no query. What programs and operators read is in English."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith(_ALWAYS_IN_ENGLISH):
            translation.activate("en")
        else:
            translation.activate(next(filter(None, map(known_language, _wishes(request))), settings.ARENA_LANGUAGE))


def players_own_language(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(_ALWAYS_IN_ENGLISH):
            with suppress(Error):  # A page that needs no database must not fail for want of one.
                if isinstance(request.user, Player) and (own := known_language(request.user.language)):
                    translation.activate(own)
        return get_response(request)

    return middleware


def _wishes(request: HttpRequest) -> Iterator[str]:
    """Django's own reading of these ends in LANGUAGE_CODE, which has to stay English."""
    yield request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    asked = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    yield from (code for code, weight in asked if weight)
