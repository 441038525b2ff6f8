"""Keeps whole pages in this process's memory until the arena changes. A view asks with `@cached_for_visitors`."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db.models.signals import post_migrate
from django.http import HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.urls import Resolver404, resolve
from django.utils.translation import get_language

from arena_site.common.cookies import MessageCookie
from arena_site.common.request_type import Request
from arena_site.hourly.status import ArenaStatus, Edition, current_edition, status_of
from arena_site.serving.keyed_locks import KeyedLocks

MOST_BYTES = 32 * 2**20
LONGEST_SECONDS = 60
"""A page expires after this long, for the little that changes without a new edition, such as a player's name."""
LONGEST_WAIT_SECONDS = 0.25
"""How long to wait for another thread that is rendering the same page, as many do when an hour ends."""

_KNOWN_VARIATIONS = {"", "cookie", "accept-encoding", "hx-request"}
_ENTRY_BYTES = 3000  # headers and bookkeeping


class Key(NamedTuple):
    url: str
    language: str | None
    takes_gzip: bool
    is_htmx: bool


@dataclass(frozen=True, slots=True)
class CachedPage:
    status: int
    headers: dict[str, str]
    content: bytes
    cached_for: str | None
    edition: Edition
    arena: ArenaStatus
    notices: tuple[datetime, bool]
    expires: float

    def is_current(self, edition: Edition) -> bool:
        return self.edition == edition and time.monotonic() < self.expires and self.notices == self.arena.notices


class LruPageStore:
    """When it is full, it drops the page that has gone unread longest."""

    def __init__(self) -> None:
        self.size = 0
        self._pages: OrderedDict[Key, CachedPage] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> CachedPage | None:
        with self._lock:
            if page := self._pages.get(key):
                self._pages.move_to_end(key)
            return page

    def put(self, key: Key, page: CachedPage) -> None:
        with self._lock:
            if replaced := self._pages.pop(key, None):
                self.size -= _size(key, replaced)
            self._pages[key] = page
            self.size += _size(key, page)
            while self.size > MOST_BYTES:
                self.size -= _size(*self._pages.popitem(last=False))

    def clear(self, **signal: Any) -> None:
        with self._lock:
            self._pages.clear()
            self.size = 0


class PageCacheMiddleware:
    """Goes before GZipMiddleware, so that it keeps pages compressed. A hit costs one query, for the edition."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        if settings.DEBUG:  # an edited template should show at once
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.store = LruPageStore()
        self.locks = KeyedLocks(LONGEST_WAIT_SECONDS)
        # A flushed database counts its editions from 1 again.
        post_migrate.connect(self.store.clear)

    def __call__(self, request: Request) -> HttpResponse:
        if request.method != "GET":
            return self.get_response(request)
        key = _key(request)
        known = self.store.get(key)
        cached_for = known.cached_for if known else _what_the_view_asks(request)
        may_share = cached_for == "everyone" or (cached_for == "visitors" and _is_from_a_visitor(request))
        edition = current_edition() if may_share else None
        if edition is None:
            return self.get_response(request)
        if cached := self._cached(key, edition):
            return cached
        with self.locks.holding(key):
            return self._cached(key, edition) or self._render(request, key, cached_for, edition)

    def _cached(self, key: Key, edition: Edition) -> HttpResponse | None:
        page = self.store.get(key)
        if page and page.is_current(edition):
            return HttpResponse(page.content, status=page.status, headers=page.headers)
        return None

    def _render(self, request: Request, key: Key, cached_for: str | None, edition: Edition) -> HttpResponse:
        # Like the edition, these are read first, so that a page rendered across a change is filed as the older one.
        arena = status_of(request)
        notices, expires = arena.notices, time.monotonic() + LONGEST_SECONDS
        response = self.get_response(request)
        if _is_for_anyone(response):
            reply = response.status_code, dict(response.headers), response.content
            self.store.put(key, CachedPage(*reply, cached_for, edition, arena, notices, expires))
        return response


def _what_the_view_asks(request: Request) -> str | None:
    try:
        return getattr(resolve(request.path_info).func, "cached_for", None)
    except Resolver404:
        return None


def _is_from_a_visitor(request: Request) -> bool:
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
    url = f"{request.scheme}://{request.get_host()}{request.get_full_path()}"
    takes_gzip = bool(re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))
    return Key(url, get_language(), takes_gzip, bool(request.htmx))


def _size(key: Key, page: CachedPage) -> int:
    return len(key.url) + len(page.content) + _ENTRY_BYTES
