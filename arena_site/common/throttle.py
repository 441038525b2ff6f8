"""Rate limits and fair queues, which keep any one player or IP address from using up the site."""

import ipaddress
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest
from django.utils.translation import ngettext

from arena_site.common.database import release_connection
from arena_site.common.fair_queue import FairQueue, QueueFull

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
AnyRequest = TypeVar("AnyRequest", bound=HttpRequest)

WINDOW_SECONDS = 60
WORK_ALLOWED_MS = 15_000
LEAST_CHARGE_MS = 50
PAGES_ALLOWED_MS = 20_000
"""A client's processor time each minute for all that is not served from the page cache, costly views included."""
THREADS: int = settings.ARENA_WEB_THREADS
"""The web server's threads. Most of them are only ever waiting in a queue."""
THREADS_PER_IP = max(THREADS // 2, 1)
"""One IP address may use this many threads. Its other requests wait in the gateway, which costs no thread."""

_REFUSAL_SECONDS = 0.2

# A request waits first among those of its client, and then among those of its IP address, which may have many accounts.
_client_queue = FairQueue(each=2, in_all=THREADS, longest_queue=100, patience_seconds=10)
_ip_queue = FairQueue(each=2, in_all=THREADS, longest_queue=100, patience_seconds=10)
# Python runs one thread at a time, so more costly views at once would finish no sooner. Two let a quick one pass a slow
# one. The limit on the queue leaves an IP address some threads for its other pages.
_costly_queue = FairQueue(each=1, in_all=2, longest_queue=THREADS_PER_IP * 3 // 4, patience_seconds=4)


class TooManyRequests(Exception):
    def __init__(self, retry_after: int) -> None:
        message = ngettext(
            "That was a lot to ask at once. Try again in %(seconds)s second.",
            "That was a lot to ask at once. Try again in %(seconds)s seconds.",
            retry_after,
        )
        super().__init__(message % {"seconds": retry_after})
        self.retry_after = retry_after


def client_ip(request: HttpRequest) -> str:
    return client_ip_in(request.META)


def client_ip_in(environ: Mapping[str, Any]) -> str:
    """Reads the client's IP address. It believes only what our own proxies appended to X-Forwarded-For."""
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    proxies = settings.ARENA_PROXIES
    for candidate in (
        forwarded[-proxies] if 0 < proxies <= len(forwarded) else "",
        environ.get("REMOTE_ADDR", ""),
    ):
        try:
            ip = ipaddress.ip_address(candidate.strip())
        except ValueError:
            continue
        if isinstance(ip, ipaddress.IPv6Address):
            # One subscriber has a whole /64.
            ip = ip.ipv4_mapped or ipaddress.IPv6Address(int(ip) >> 64 << 64)
        return str(ip)
    return "0.0.0.0"


def client_key(request: HttpRequest) -> str:
    """Names whom a request is charged to: a player, or the IP address of a visitor."""
    return f"player-{request.user.pk}" if request.user.is_authenticated else client_ip(request)


class RateLimit:
    """Allows each client so much of something in each minute, or other span of time."""

    def __init__(
        self, request: HttpRequest, name: str, limit: int, seconds: int = WINDOW_SECONDS, client: str = ""
    ) -> None:
        window, used = divmod(int(time.time()), seconds)
        self.key = f"allowance:{name}:{client or client_key(request)}:{window}"
        self.seconds_left = seconds - used
        self.limit = limit

    def charge(self, amount: int) -> int:
        with suppress(ValueError):
            return cache.incr(self.key, amount)
        cache.add(self.key, 0, self.seconds_left + WINDOW_SECONDS)
        try:
            return cache.incr(self.key, amount)
        except ValueError:  # The key was evicted between `add` and `incr`.
            return amount

    def take(self, amount: int = 1) -> None:
        if self.charge(amount) > self.limit:
            raise TooManyRequests(self.seconds_left)


def costly(
    view: Callable[Concatenate[AnyRequest, Arguments], Item],
) -> Callable[Concatenate[AnyRequest, Arguments], Item]:
    """Charges the client for the processor time that a view takes."""

    @wraps(view)
    def limited(request: AnyRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
        rate_limit = RateLimit(request, "work", WORK_ALLOWED_MS)
        rate_limit.take(LEAST_CHARGE_MS)
        if ip_slot := request.__dict__.get("ip_slot"):
            # The slot is freed so that other pages from a shared IP address need not wait behind this view.
            ip_slot.close()
        # The queue is by IP address, not by player, or each of one person's accounts would get a share.
        ip = client_ip(request)
        with _slot_in(_costly_queue, ip, ip), _timed(rate_limit.charge, LEAST_CHARGE_MS):
            return view(request, *args, **kwargs)

    return limited


@contextmanager
def throttled(request: HttpRequest) -> Iterator[None]:
    """Wraps a whole request, which waits in the queues and is charged to its client."""
    client = _client_if_known(request)
    rate_limit = RateLimit(request, "pages", PAGES_ALLOWED_MS, client=client)
    ip = client_ip(request)
    with _slot_in(_client_queue, client, ip), ExitStack() as ip_slot:
        try:
            rate_limit.take(1)
        except TooManyRequests:
            release_connection()
            # Without this delay, a client that retried at once would cost nearly as much as one that is served.
            time.sleep(_REFUSAL_SECONDS)
            raise
        ip_slot.enter_context(_slot_in(_ip_queue, ip, ip))
        request.__dict__["ip_slot"] = ip_slot
        with _timed(partial(_charge_for_page, request, client, rate_limit), 1):
            yield


def _charge_for_page(request: HttpRequest, came_as: str, rate_limit: RateLimit, ms: int) -> None:
    """Charges a request's processor time to its client.

    A sign-in is charged to the player while they have time left, or hashing the passwords of many people at one IP
    address would use up that address's allowance.
    """
    if came_as == client_ip(request) and (left_as := _client_if_known(request)) != came_as:
        own = RateLimit(request, "pages", PAGES_ALLOWED_MS, client=left_as)
        if own.charge(ms) <= own.limit:
            return
    rate_limit.charge(ms)


def _client_if_known(request: HttpRequest) -> str:
    """Falls back on the IP address, since a page that needs no database must not fail for want of one."""
    try:
        return client_key(request)
    except Error:
        return client_ip(request)


@contextmanager
def _slot_in(queue: FairQueue, client: str, ip: str) -> Iterator[None]:
    try:
        with queue.slot_for(client, ip, release_connection):
            yield
    except QueueFull:
        raise TooManyRequests(1) from None


@contextmanager
def _timed(charge: Callable[[int], object], paid_ms: int) -> Iterator[None]:
    began = time.thread_time()
    try:
        yield
    finally:
        if (extra := int((time.thread_time() - began) * 1000) - paid_ms) > 0:
            charge(extra)


def for_at_most(seconds: float, items: Iterable[Item]) -> Iterator[Item]:
    """Stops asking a lazy sequence for more once it has had its processor time."""
    deadline = time.thread_time() + seconds
    for item in items:
        yield item
        if time.thread_time() > deadline:
            return
