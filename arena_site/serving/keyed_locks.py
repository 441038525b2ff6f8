"""Lets one thread at a time work on each thing, so that the rest can use what it made."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary


class KeyedLocks:
    def __init__(self, patience_seconds: float) -> None:
        """A thread that has waited this long goes ahead without the lock, so slow work cannot hold up the others."""
        self._patience = patience_seconds
        self._locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    @contextmanager
    def holding(self, key: Hashable) -> Iterator[None]:
        with self._guard:
            lock = self._locks.setdefault(key, threading.Lock())
        is_held = lock.acquire(timeout=self._patience)
        try:
            yield
        finally:
            if is_held:
                lock.release()
