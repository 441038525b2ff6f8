"""Who has met whom, and who may meet again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Protocol

MOST_MEETINGS = 10


class Kind(StrEnum):
    ORDINARY = "ordinary"
    DISPUTE = "dispute"
    TITLE = "title"


class Owned(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def owner(self) -> int | None:
        """The owner is None for a house gladiator, which counts as its own owner."""


def stablemates(one: Owned, other: Owned) -> bool:
    return one.id == other.id or (one.owner is not None and one.owner == other.owner)


class Meetings:
    """Counts meetings. `earlier` gives one gladiator's from before this object was made, and is asked only at need."""

    def __init__(self, earlier: Callable[[int], Mapping[int, int]] = lambda gladiator: {}) -> None:
        self._earlier = earlier
        self._counts: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._complete: set[int] = set()

    def between(self, one: int, other: int) -> int:
        if one not in self._complete:
            if other in self._complete:
                return self._counts[other].get(one, 0)
            self._counts[one].update(self._earlier(one))
            self._complete.add(one)
        return self._counts[one].get(other, 0)

    def add(self, one: int, other: int) -> None:
        self._counts[one][other] += 1
        self._counts[other][one] += 1

    def may_meet(self, one: Owned, other: Owned) -> bool:
        return not stablemates(one, other) and self.between(one.id, other.id) < MOST_MEETINGS
