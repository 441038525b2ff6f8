"""Whole pages for visitors, kept in this process's memory until the arena changes."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db.models.signals import post_migrate
from django.http import HttpResponse
from django.middleware.gzip import re_accepts_gzip

from arena_site.common.cookies import MessageCookie
from arena_site.common.requests import Request
from arena_site.hourly.masthead import Edition, Masthead, current_edition, masthead_of
from arena_site.serving.turns import Turns

MOST_BYTES = 32 * 2**20
LONGEST_SECONDS = 60
"""For the little that changes without a new edition, such as a player's name or duel record."""
LONGEST_WAIT_SECONDS = 0.25
"""For another thread that is drawing the same page, as all would be when an hour ends."""

_CONTESTS = ("/compete/", "/puzzle/", "/cups/", "/duels/", "/season/")  # they change with every entry, and by the clock
_NEVER = (
    "/build/",
    "/learn/",
    "/accounts/",
    "/admin/",
    "/healthz",
    "/api/",
    "/exhibitions/",
    "/clubs/",
    "/news/",
    *_CONTESTS,
)
_KNOWN_VARIATIONS = {"", "cookie", "accept-encoding", "hx-request"}
_ENTRY_BYTES = 3000  # headers and bookkeeping

Key = tuple[str, bool, bool]


@dataclass(frozen=True, slots=True)
class Entry:
    status: int
    headers: dict[str, str]
    content: bytes
    edition: Edition
    masthead: Masthead
    notices: tuple[datetime, bool]
    expires: float

    def is_current(self, edition: Edition) -> bool:
        return self.edition == edition and time.monotonic() < self.expires and self.notices == self.masthead.notices


class Shelf:
    """When it is full, the page that has gone unread longest makes room."""

    def __init__(self) -> None:
        self.size = 0
        self._entries: OrderedDict[Key, Entry] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Entry | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def put(self, key: Key, entry: Entry) -> None:
        with self._lock:
            if replaced := self._entries.pop(key, None):
                self.size -= _size(key, replaced)
            self._entries[key] = entry
            self.size += _size(key, entry)
            while self.size > MOST_BYTES:
                self.size -= _size(*self._entries.popitem(last=False))

    def clear(self, **signal: Any) -> None:
        with self._lock:
            self._entries.clear()
            self.size = 0


class PageCacheMiddleware:
    """Goes before GZipMiddleware, so that it keeps pages compressed. A hit asks only for the edition."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        if settings.DEBUG:  # an edited template should show at once
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.shelf = Shelf()
        self.turns = Turns(LONGEST_WAIT_SECONDS)
        # A flushed database counts its editions from 1 again.
        post_migrate.connect(self.shelf.clear)

    def __call__(self, request: Request) -> HttpResponse:
        edition = current_edition() if _is_from_a_visitor(request) else None
        if edition is None:
            return self.get_response(request)
        key = _key(request)
        if kept := self._kept(key, edition):
            return kept
        with self.turns.at(key):
            return self._kept(key, edition) or self._draw(request, key, edition)

    def _kept(self, key: Key, edition: Edition) -> HttpResponse | None:
        entry = self.shelf.get(key)
        if entry and entry.is_current(edition):
            return HttpResponse(entry.content, status=entry.status, headers=entry.headers)
        return None

    def _draw(self, request: Request, key: Key, edition: Edition) -> HttpResponse:
        # Like the edition, these are read first, so that a page drawn across a change is filed as the older one.
        masthead = masthead_of(request)
        notices, expires = masthead.notices, time.monotonic() + LONGEST_SECONDS
        response = self.get_response(request)
        if _is_for_anyone(response):
            page = response.status_code, dict(response.headers), response.content
            self.shelf.put(key, Entry(*page, edition, masthead, notices, expires))
        return response


def _is_from_a_visitor(request: Request) -> bool:
    if request.method != "GET" or request.path_info.startswith(_NEVER):
        return False
    if request.path_info.endswith("/portrait.svg"):  # the same for everyone, and a page may ask for dozens
        return True
    return settings.SESSION_COOKIE_NAME not in request.COOKIES and MessageCookie.cookie_name not in request.COOKIES


def _is_for_anyone(response: HttpResponse) -> bool:
    # 204 is the answer to an open page that asks whether an hour has ended.
    if response.status_code not in (200, 204) or response.streaming or response.cookies:
        return False
    varies_by = {name.strip() for name in response.get("Vary", "").lower().split(",")}
    forbidden = any(word in response.get("Cache-Control", "") for word in ("private", "no-store", "no-cache"))
    return varies_by <= _KNOWN_VARIATIONS and not forbidden


def _key(request: Request) -> Key:
    # Share links spell out the scheme and the host.
    address = f"{request.scheme}://{request.get_host()}{request.get_full_path()}"
    takes_gzip = bool(re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))
    return address, takes_gzip, bool(request.htmx)


def _size(key: Key, entry: Entry) -> int:
    return len(key[0]) + len(entry.content) + _ENTRY_BYTES
