"""Shares this process's time among its senders."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class QueueFull(Exception):
    pass


@dataclass(eq=False, frozen=True, slots=True)
class _Ticket:
    sender: str
    address: str


class Turnstile:
    """First come, first served, except that nobody waits behind a sender who already has their share."""

    def __init__(self, each: int, in_all: int, longest_queue: int, patience_seconds: float) -> None:
        """`longest_queue` is for each address, since whoever waits holds one of the web server's threads."""
        self._each, self._in_all = each, in_all
        self._longest_queue, self._patience = longest_queue, patience_seconds
        self._inside: Counter[str] = Counter()
        self._queue: list[_Ticket] = []
        self._changed = threading.Condition()

    @contextmanager
    def passed_by(self, sender: str, address: str, before_waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        self._enter(_Ticket(sender, address), before_waiting)
        try:
            yield
        finally:
            with self._changed:
                self._inside -= Counter([sender])
                self._changed.notify_all()

    def _enter(self, ticket: _Ticket, before_waiting: Callable[[], None]) -> None:
        with self._changed:
            self._queue.append(ticket)
            try:
                if self._next() is not ticket:
                    if sum(each.address == ticket.address for each in self._queue) > self._longest_queue:
                        raise QueueFull
                    before_waiting()
                    if not self._changed.wait_for(lambda: self._next() is ticket, self._patience):
                        raise QueueFull
                self._inside[ticket.sender] += 1
            finally:
                self._queue.remove(ticket)
                self._changed.notify_all()

    def _next(self) -> _Ticket | None:
        if self._inside.total() >= self._in_all:
            return None
        return next((each for each in self._queue if self._inside[each.sender] < self._each), None)
