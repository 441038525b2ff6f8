"""Lets one thread at a time work on each thing, so that the rest can use what it made."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Value = TypeVar("Value")


class Turns:
    def __init__(self, patience_seconds: float) -> None:
        """A thread that has waited this long goes ahead out of turn, so slow work cannot hold up the others."""
        self._patience = patience_seconds
        self._locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    @contextmanager
    def at(self, key: Hashable) -> Iterator[None]:
        with self._guard:
            lock = self._locks.setdefault(key, threading.Lock())
        in_turn = lock.acquire(timeout=self._patience)
        try:
            yield
        finally:
            if in_turn:
                lock.release()


class SharedReading(Generic[Value]):
    """Threads that ask together share one reading. None gets a reading that began before it asked."""

    _value: Value

    def __init__(self, read: Callable[[], Value]) -> None:
        self._read = read
        self._moments = count()
        self._began = next(self._moments)
        self._lock = threading.Lock()

    def __call__(self) -> Value:
        asked = next(self._moments)
        with self._lock:
            if self._began < asked:
                began = next(self._moments)
                self._value, self._began = self._read(), began
            return self._value
