"""Keeps any one player or address from using up the site."""

import ipaddress
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")

WINDOW_SECONDS = 60
WORK_ALLOWED_MS = 15_000
LEAST_CHARGE_MS = 50

# One fewer than the web server's threads, so that a cheap page always finds one free.
_workbench = threading.BoundedSemaphore(3)


class TooManyRequests(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(f"That was a lot to ask at once. Try again in {retry_after} s.")
        self.retry_after = retry_after


def client_address(request: HttpRequest) -> str:
    """Believes only what our own proxies appended to X-Forwarded-For. Anything to the left of that is the client's."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    proxies = settings.ARENA_PROXIES
    for candidate in (
        forwarded[-proxies] if 0 < proxies <= len(forwarded) else "",
        request.META.get("REMOTE_ADDR", ""),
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


class Allowance:
    """So much of something for each player, or each visitor's address, in each minute."""

    def __init__(self, request: HttpRequest, name: str, limit: int) -> None:
        client = f"player-{request.user.pk}" if request.user.is_authenticated else client_address(request)
        window, used = divmod(int(time.time()), WINDOW_SECONDS)
        self.key = f"allowance:{name}:{client}:{window}"
        self.seconds_left = WINDOW_SECONDS - used
        self.limit = limit

    def charge(self, amount: int) -> int:
        cache.add(self.key, 0, 2 * WINDOW_SECONDS)
        try:
            return cache.incr(self.key, amount)
        except ValueError:  # evicted in between
            return amount

    def take(self, amount: int = 1) -> None:
        if self.charge(amount) > self.limit:
            raise TooManyRequests(self.seconds_left)


def costly(
    view: Callable[Concatenate[HttpRequest, Arguments], Item],
) -> Callable[Concatenate[HttpRequest, Arguments], Item]:
    """Charges the client for the processor time that a view takes."""

    @wraps(view)
    def limited(request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Item:
        allowance = Allowance(request, "work", WORK_ALLOWED_MS)
        allowance.take(LEAST_CHARGE_MS)
        if not _workbench.acquire(blocking=False):
            raise TooManyRequests(1)
        began = time.thread_time()
        try:
            return view(request, *args, **kwargs)
        finally:
            _workbench.release()
            if (extra := int((time.thread_time() - began) * 1000) - LEAST_CHARGE_MS) > 0:
                allowance.charge(extra)

    return limited


def for_at_most(seconds: float, items: Iterable[Item]) -> Iterator[Item]:
    """Stops asking a lazy sequence for more once it has had its processor time."""
    deadline = time.thread_time() + seconds
    for item in items:
        yield item
        if time.thread_time() > deadline:
            return
