"""Keeps any one player or address from using up the site."""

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

from arena_site.common.database import release_connection
from arena_site.common.fair_queue import FairQueue, QueueFull

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
AnyRequest = TypeVar("AnyRequest", bound=HttpRequest)

WINDOW_SECONDS = 60
WORK_ALLOWED_MS = 15_000
LEAST_CHARGE_MS = 50
PAGES_ALLOWED_MS = 20_000
"""For all that is not served from the visitors' cache, costly work included."""
THREADS: int = settings.ARENA_WEB_THREADS
"""The web server's. Most are only ever waiting at a turnstile."""
THREADS_PER_IP = max(THREADS // 2, 1)
"""Its other requests wait in the gateway, which costs no thread."""

_REFUSAL_SECONDS = 0.2

# A request passes the door as its sender, and then the hall as its address, which may have many accounts.
_door = FairQueue(each=2, in_all=THREADS, longest_queue=100, patience_seconds=10)
_hall = FairQueue(each=2, in_all=THREADS, longest_queue=100, patience_seconds=10)
# Python runs one thread at a time, so more at once would finish no sooner. Two let a quick job pass a slow one.
# Its queue leaves an address some threads for its pages.
_workbench = FairQueue(each=1, in_all=2, longest_queue=THREADS_PER_IP * 3 // 4, patience_seconds=4)


class TooManyRequests(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(f"That was a lot to ask at once. Try again in {retry_after} s.")
        self.retry_after = retry_after


def client_ip(request: HttpRequest) -> str:
    return client_ip_in(request.META)


def client_ip_in(environ: Mapping[str, Any]) -> str:
    """Believes only what our own proxies appended to X-Forwarded-For. Anything to the left of that is the client's."""
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    proxies = settings.ARENA_PROXIES
    for candidate in (
        forwarded[-proxies] if 0 < proxies <= len(forwarded) else "",
        environ.get("REMOTE_ADDR", ""),
    ):
        try:
            address = ipaddress.ip_address(candidate.strip())
        except ValueError:
            continue
        if isinstance(address, ipaddress.IPv6Address):
            # One subscriber has a whole /64.
            address = address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64)
        return str(address)
    return "0.0.0.0"


def client_key(request: HttpRequest) -> str:
    return f"player-{request.user.pk}" if request.user.is_authenticated else client_ip(request)


class RateLimit:
    """So much of something for each player, or each visitor's address, in each minute or other span."""

    def __init__(
        self, request: HttpRequest, name: str, limit: int, seconds: int = WINDOW_SECONDS, sender: str = ""
    ) -> None:
        window, used = divmod(int(time.time()), seconds)
        self.key = f"allowance:{name}:{sender or client_key(request)}:{window}"
        self.seconds_left = seconds - used
        self.limit = limit

    def charge(self, amount: int) -> int:
        with suppress(ValueError):
            return cache.incr(self.key, amount)
        cache.add(self.key, 0, self.seconds_left + WINDOW_SECONDS)
        try:
            return cache.incr(self.key, amount)
        except ValueError:  # evicted in between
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
        allowance = RateLimit(request, "work", WORK_ALLOWED_MS)
        allowance.take(LEAST_CHARGE_MS)
        if hall := request.__dict__.get("hall"):
            hall.close()  # an office's pages need not wait behind its odds
        address = client_ip(request)  # not the player, or each of one person's accounts would get a share
        with _turn_at(_workbench, address, address), _timed(allowance.charge, LEAST_CHARGE_MS):
            return view(request, *args, **kwargs)

    return limited


@contextmanager
def throttled(request: HttpRequest) -> Iterator[None]:
    """Goes round a whole request, which waits its sender's turn and is charged to them."""
    sender = _sender_if_known(request)
    allowance = RateLimit(request, "pages", PAGES_ALLOWED_MS, sender=sender)
    address = client_ip(request)
    with _turn_at(_door, sender, address), ExitStack() as hall:
        try:
            allowance.take(1)
        except TooManyRequests:
            release_connection()
            time.sleep(_REFUSAL_SECONDS)  # or asking again at once would cost nearly as much as being served
            raise
        hall.enter_context(_turn_at(_hall, address, address))
        request.__dict__["hall"] = hall
        with _timed(partial(_charge_for_page, request, sender, allowance), 1):
            yield


def _charge_for_page(request: HttpRequest, came_as: str, allowance: RateLimit, ms: int) -> None:
    """A player pays for their own signing in while they can, or an office's passwords would use up its address's."""
    if came_as == client_ip(request) and (left_as := _sender_if_known(request)) != came_as:
        own = RateLimit(request, "pages", PAGES_ALLOWED_MS, sender=left_as)
        if own.charge(ms) <= own.limit:
            return
    allowance.charge(ms)


def _sender_if_known(request: HttpRequest) -> str:
    """A page that needs no database must not fail for want of one."""
    try:
        return client_key(request)
    except Error:
        return client_ip(request)


@contextmanager
def _turn_at(turnstile: FairQueue, sender: str, address: str) -> Iterator[None]:
    try:
        with turnstile.slot_for(sender, address, release_connection):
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
