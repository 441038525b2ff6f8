"""Ordinary battles: who challenges, and whom."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping

from arena_site.hourly.rules import rest
from arena_site.hourly.rules.roster import Roster
from titles.rules.eligibility import Entrant

IDLE_HOURS = 24


def challengers(roster: Roster, fought_since: Mapping[int, int] | None = None) -> list[int]:
    """Lists gladiators by fewest battles, then earlier entry.

    `fought_since` takes off battles fought after the list was made.
    """
    battles = {gladiator: entrant.career.battles for gladiator, entrant in roster.entrants.items()}
    for gladiator, count in (fought_since or {}).items():
        battles[gladiator] -= count
    return sorted(battles, key=battles.__getitem__)


def is_idle(entrant: Entrant, hour: int) -> bool:
    last = entrant.career.last_battle_hour
    return last is None or hour - last >= IDLE_HOURS


class Matchmaker:
    """Picks opponents through one hour. `fought` counts each gladiator's battles in it, and is kept by the caller."""

    def __init__(self, roster: Roster, fought: Counter[int]) -> None:
        self.roster = roster
        self.fought = fought
        self._idle_places = [
            place
            for place, gladiator in enumerate(roster.ranking)
            if is_idle(roster.entrants[gladiator], roster.when.hour)
        ]

    def opponent(self, challenger: int, held: Container[int]) -> int | None:
        """The free opponent of greater rank that it has met least, if both are ready."""
        if not self.is_ready(challenger):
            return None
        meetings, entrants = self.roster.meetings, self.roster.entrants
        best, fewest = None, 0
        for candidate in self._by_preference(self.roster.ranks[challenger] - 1):
            if candidate in held or not self._is_ready_for(candidate, challenger):
                continue
            if not meetings.may_meet(entrants[challenger], entrants[candidate]):
                continue
            met = meetings.between(challenger, candidate)
            if met == 0:
                return candidate
            if best is None or met < fewest:
                best, fewest = candidate, met
        return best

    def is_ready(self, challenger: int) -> bool:
        roster = self.roster
        return not roster.rules.rest or (
            challenger not in self.fought
            and rest.ready_to_challenge_from(roster.entrants[challenger].career) <= roster.when.hour
        )

    def _is_ready_for(self, opponent: int, challenger: int) -> bool:
        roster, entrants = self.roster, self.roster.entrants
        return not roster.rules.rest or (
            opponent not in self.fought
            and rest.ready_to_be_challenged_from(entrants[opponent].career, entrants[challenger].career)
            <= roster.when.hour
        )

    def _by_preference(self, above: int) -> Iterator[int]:
        """The top `above` ranks: idle first, then by fewest battles this hour, then nearest in rank.

        Lazy, because in a large arena one of the first few is a stranger and ends the search.
        """
        roster, fought = self.roster, self.fought

        def from_nearest(places: Iterable[int]) -> Iterator[int]:
            return (roster.ranking[place] for place in places if roster.ranking[place] not in fought)

        idle = self._idle_places
        yield from from_nearest(idle[index] for index in reversed(range(bisect_left(idle, above))))
        for gladiator in from_nearest(reversed(range(above))):
            if not is_idle(roster.entrants[gladiator], roster.when.hour):
                yield gladiator
        busy = [gladiator for gladiator in fought if roster.ranks[gladiator] <= above]
        yield from sorted(busy, key=lambda gladiator: (fought[gladiator], -roster.ranks[gladiator]))
