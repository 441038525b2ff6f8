"""A queue that shares this process's threads fairly among its clients."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


class QueueFull(Exception):
    pass


@dataclass(eq=False, frozen=True, slots=True)
class _Ticket:
    client: str
    ip: str
    admitted: threading.Event = field(default_factory=threading.Event)


class FairQueue:
    """First come, first served, except that nobody waits behind a client who already has their share."""

    def __init__(self, each: int, in_all: int, longest_queue: int, patience_seconds: float) -> None:
        """`longest_queue` is for each IP address, since whoever waits holds one of the web server's threads."""
        self._each, self._in_all = each, in_all
        self._longest_queue, self._patience = longest_queue, patience_seconds
        self._inside: Counter[str] = Counter()
        self._queue: list[_Ticket] = []
        self._lock = threading.Lock()

    @contextmanager
    def slot_for(self, client: str, ip: str, before_waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
        ticket = _Ticket(client, ip)
        try:
            with self._lock:
                self._queue.append(ticket)
                self._admit()
                waiting = sum(each.ip == ip for each in self._queue)
            if not ticket.admitted.is_set():
                if waiting > self._longest_queue:
                    raise QueueFull
                before_waiting()
                if not ticket.admitted.wait(self._patience):
                    raise QueueFull
            yield
        finally:
            with self._lock:
                if ticket.admitted.is_set():
                    self._inside -= Counter([client])
                    self._admit()
                else:
                    self._queue.remove(ticket)

    def _admit(self) -> None:
        for ticket in list(self._queue):
            if self._inside[ticket.client] < self._each and self._inside.total() < self._in_all:
                self._queue.remove(ticket)
                self._inside[ticket.client] += 1
                ticket.admitted.set()
