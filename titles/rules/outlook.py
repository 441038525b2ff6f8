"""A class's title picture put into terms a page can show."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import nsmallest

from combat.rules.meetings import Kind, stablemates
from titles.rules.classes import WeightClass
from titles.rules.division import (
    Division,
    Hold,
    NoBout,
    Pairing,
    bout_due,
    first_seat,
    holds,
    is_rematch,
    would_decline,
)
from titles.rules.standing import Entrant

CONTENDERS_SHOWN = 25
HOPEFULS_SHOWN = 12


class Prospect(StrEnum):
    """What lies ahead of a contender."""

    TITLE_FIGHT = "title_fight"
    DISPUTE = "dispute"
    HELD = "held"
    STABLEMATE = "stablemate"
    REMATCH = "rematch"
    MET_OUT = "met_out"
    DECLINES = "declines"
    IN_LINE = "in_line"


@dataclass(frozen=True, slots=True)
class Outlook:
    bout: Pairing | NoBout
    contenders: tuple[tuple[int, Prospect, bool], ...]
    """The most worthy, each with its prospect and whether it is held."""
    contender_count: int
    hopefuls: tuple[int, ...]


def next_bout(division: Division) -> Pairing | NoBout:
    """The bout the class will fight at its turn, after a stranded named challenger has stood down."""
    bout = bout_due(division)
    challenger = division.named_challenger
    if bout is not NoBout.CHALLENGER_STRANDED or challenger is None:
        return bout
    moves_up = division.weight_class.outgrown_by(challenger.career.fights)
    staying = [one for one in division.contenders if not (moves_up and one.id == challenger.id)]
    return bout_due(replace(division, contenders=staying, named_challenger=None))


def outlook(division: Division, members: Iterable[Entrant]) -> Outlook:
    """`members` are all the gladiators of the class, greatest rank first."""
    bout, held, seat = next_bout(division), holds(division), first_seat(division)
    contenders = tuple(
        (one.id, _prospect(division, one, bout, held.get(one.id), seat), one.id in held)
        for one in division.contenders[:CONTENDERS_SHOWN]
    )
    hopeful = (one for one in members if can_still_contend(division.weight_class, one.wins, one.career.fights))
    nearest = nsmallest(HOPEFULS_SHOWN, hopeful, key=lambda one: (-one.wins, one.career.fights))
    return Outlook(bout, contenders, len(division.contenders), tuple(one.id for one in nearest))


def wins_needed(weight_class: WeightClass, wins: int) -> int:
    return max(weight_class.wins_to_contend - wins, 0)


def fights_left(weight_class: WeightClass, fights: int) -> int | None:
    """How many more fights it can have and still be in the class. Mars has no limit."""
    return None if weight_class.most_fights is None else max(weight_class.most_fights - fights, 0)


def can_still_contend(weight_class: WeightClass, wins: int, fights: int) -> bool:
    needed, left = wins_needed(weight_class, wins), fights_left(weight_class, fights)
    return needed > 0 and (left is None or needed <= left)


def _prospect(
    division: Division, contender: Entrant, bout: Pairing | NoBout, hold: Hold | None, seat: Entrant | None
) -> Prospect:
    if isinstance(bout, Pairing) and contender.id in (bout.first, bout.second):
        return Prospect.TITLE_FIGHT if bout.kind is Kind.TITLE else Prospect.DISPUTE
    if seat and seat.id != contender.id:
        if stablemates(seat, contender):
            return Prospect.STABLEMATE
        if not division.meetings.may_meet(seat, contender):
            return Prospect.MET_OUT
        if is_rematch(seat, contender):
            return Prospect.REMATCH
    if would_decline(division, contender) and not hold:
        return Prospect.DECLINES
    return Prospect.HELD if hold else Prospect.IN_LINE
