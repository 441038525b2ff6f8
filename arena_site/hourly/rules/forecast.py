"""What each gladiator does next, or why it waits. Worked out with the functions that the hour itself uses."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from arena_site.hourly.rules.matchmaking import Matchmaker, challengers
from arena_site.hourly.rules.rest import ready_to_challenge_from
from arena_site.hourly.rules.roster import Roster
from combat.rules.meetings import MOST_MEETINGS, Kind
from titles.rules.classes import CLASSES
from titles.rules.division import Hold, Pairing
from titles.rules.outlook import next_bout
from titles.rules.timing import waits


class Next(StrEnum):
    DEFENDS = "defends"
    TITLE_FIGHT = "title_fight"
    DISPUTE = "dispute"
    CHAMPION_WAITS = "champion_waits"
    CHALLENGER_STRANDED = "challenger_stranded"
    RIVAL_WAITS = "rival_waits"
    CONTENDER_WAITS = "contender_waits"
    TOP_RANK = "top_rank"
    NO_OPPONENT = "no_opponent"
    CHALLENGES = "challenges"
    QUEUED = "queued"
    PAIRED = "paired"
    RESTING = "resting"


BOUTS = (Next.DEFENDS, Next.TITLE_FIGHT, Next.DISPUTE)

_WAITING = {
    Hold.CHAMPION: Next.CHAMPION_WAITS,
    Hold.NAMED_CHALLENGER: Next.CHALLENGER_STRANDED,
    Hold.RIVAL: Next.RIVAL_WAITS,
    Hold.CONTENDER: Next.CONTENDER_WAITS,
}
HELD = (*BOUTS, *_WAITING.values())


@dataclass(frozen=True, slots=True)
class Forecast:
    next: Next
    detail: int | None = None
    """Its opponent, the number of challengers ahead in the queue, or the game hour in which its rest ends."""


def forecasts(roster: Roster, limit: int) -> dict[int, Forecast]:
    """Works out every gladiator's forecast, for a roster that has been moved to the coming hour and ranked."""
    held = roster.held()
    bouts = [bout for each in CLASSES if isinstance(bout := next_bout(roster.division(each)), Pairing)]
    busy = {gladiator: Forecast(_WAITING[hold]) for gladiator, hold in held.items()} | dict(_in_bouts(bouts, held))
    room = limit - sum(not waits(bout, roster.when, roster.rules) for bout in bouts)
    room -= sum(bout.kind is Kind.DISPUTE for bout in bouts) if roster.when.is_fight_night else 0
    waiting = [gladiator for gladiator in challengers(roster) if gladiator not in busy]
    if not roster.rules.rest:
        return busy | dict(_in_the_queue(roster, waiting, held, room))
    resting = dict(_resting(roster, waiting))
    ready = [gladiator for gladiator in waiting if gladiator not in resting]
    # A long queue is not paired off, since that would look up a whole hour's meetings to name opponents for the few who
    # get a turn.
    is_a_crowd = len(ready) > 2 * room
    return busy | resting | dict((_in_the_queue if is_a_crowd else _paired_off)(roster, ready, held, room))


def _resting(roster: Roster, waiting: list[int]) -> Iterator[tuple[int, Forecast]]:
    for gladiator in waiting:
        if (ready_from := ready_to_challenge_from(roster.entrants[gladiator].career)) > roster.when.hour:
            yield gladiator, Forecast(Next.RESTING, ready_from)


def _in_bouts(bouts: list[Pairing], held: Mapping[int, Hold]) -> Iterator[tuple[int, Forecast]]:
    for bout in bouts:
        for one, other in (bout.first, bout.second), (bout.second, bout.first):
            title_fight = Next.DEFENDS if held.get(one) is Hold.CHAMPION else Next.TITLE_FIGHT
            yield one, Forecast(title_fight if bout.kind is Kind.TITLE else Next.DISPUTE, other)


def _paired_off(
    roster: Roster, ready: list[int], held: Mapping[int, Hold], room: int
) -> Iterator[tuple[int, Forecast]]:
    """Predicts the pairings of an hour in which nobody fights twice.

    A later forecast for a gladiator replaces an earlier one.
    """
    fought: Counter[int] = Counter()
    matchmaker, ahead = Matchmaker(roster, fought), 0
    for gladiator in ready:
        if gladiator in fought:
            continue
        if ahead >= room:
            yield gladiator, Forecast(Next.QUEUED, ahead)
            ahead += 1
        elif (opponent := matchmaker.opponent(gladiator, held)) is not None:
            fought.update((gladiator, opponent))
            yield gladiator, Forecast(Next.PAIRED, opponent)
            yield opponent, Forecast(Next.PAIRED, gladiator)
            ahead += 1
        else:
            yield gladiator, Forecast(Next.TOP_RANK if roster.ranks[gladiator] == 1 else Next.NO_OPPONENT)


def _in_the_queue(
    roster: Roster, waiting: list[int], held: Mapping[int, Hold], room: int
) -> Iterator[tuple[int, Forecast]]:
    free = [gladiator for gladiator in roster.ranking if gladiator not in held]
    free_above = {gladiator: count for count, gladiator in enumerate(free)}
    stable_sizes = Counter(entrant.owner for entrant in roster.entrants.values() if entrant.owner is not None)
    ahead = 0
    for gladiator in waiting:
        entrant, above = roster.entrants[gladiator], free_above[gladiator]
        # Meetings need no lookup if more gladiators rank above it than could be barred, by sharing its owner or by the
        # limit on meetings.
        barred_at_most = entrant.career.battles // MOST_MEETINGS + stable_sizes.get(entrant.owner or 0, 1) - 1
        # Asked from the top down, so that a few gladiators' meetings answer for everyone.
        if above > barred_at_most or any(roster.meetings.may_meet(roster.entrants[o], entrant) for o in free[:above]):
            yield gladiator, Forecast(Next.CHALLENGES if ahead < room else Next.QUEUED, ahead)
            ahead += 1
        else:
            yield gladiator, Forecast(Next.TOP_RANK if roster.ranks[gladiator] == 1 else Next.NO_OPPONENT)
