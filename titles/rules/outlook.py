"""What a class can expect in the coming hour: its next bout, and each contender's prospects."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from heapq import nsmallest

from combat.rules.career import Career
from combat.rules.meetings import Kind, stablemates
from combat.rules.versions import Rules
from titles.rules.classes import WeightClass
from titles.rules.division import (
    Division,
    Hold,
    NoBout,
    Pairing,
    bout_due,
    first_seat,
    free_to_choose,
    holds,
    is_rematch,
    would_decline,
)
from titles.rules.eligibility import Entrant, goes_by_form, stands_aside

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


PASSED_OVER = (Prospect.STABLEMATE, Prospect.REMATCH, Prospect.MET_OUT, Prospect.DECLINES)


@dataclass(frozen=True, slots=True)
class Outlook:
    bout: Pairing | NoBout
    contenders: tuple[tuple[int, Prospect, bool], ...]
    """The most worthy contenders, each with its prospect and whether it is held."""
    contender_count: int
    hopefuls: tuple[int, ...]
    champion: int | None = None
    seat: int | None = None
    """Who has the first place in the next title fight: the champion, if there is one."""
    to_face: int | None = None
    """Whom a contender must be allowed to fight: the seat or, for an unclaimed title, its named challenger."""
    named_challenger: int | None = None
    in_line: tuple[tuple[int, Prospect, bool], ...] = ()
    """The same as `contenders`, without those who are passed over."""
    passed_over: tuple[tuple[int, Prospect], ...] = ()
    """The contenders who get no shot, most worthy first.

    It has all who are barred, and the decliners above the last of `in_line`.
    """
    offered_a_shot: tuple[int, ...] = ()
    """The players' gladiators that have a title shot unless their owners decline it."""


def next_bout(division: Division) -> Pairing | NoBout:
    """The bout the class will fight next, after a stranded named challenger has stood down."""
    return bout_due(_at_its_turn(division))


def outlook(division: Division, members: Iterable[Entrant]) -> Outlook:
    """Works out a class's outlook. `members` are all its gladiators, best rank first."""
    coming, held, seat_now = _at_its_turn(division), holds(division), first_seat(division)
    bout = bout_due(coming)
    contenders = tuple(
        (one.id, _prospect(division, one, bout, held.get(one.id), seat_now), one.id in held)
        for one in division.contenders[:CONTENDERS_SHOWN]
    )
    seat = first_seat(coming)
    to_face = coming.champion or coming.named_challenger or seat
    in_line: list[tuple[int, Prospect, bool]] = []
    passed_over = []
    for one in coming.contenders:
        prospect, is_shown = _prospect(coming, one, bout, held.get(one.id), to_face), len(in_line) < CONTENDERS_SHOWN
        if prospect not in PASSED_OVER:
            if is_shown:
                in_line.append((one.id, prospect, one.id in held))
        elif is_shown or prospect is not Prospect.DECLINES:
            passed_over.append((one.id, prospect))
    return Outlook(
        bout,
        contenders,
        len(division.contenders),
        _hopefuls(division, members),
        champion=division.champion.id if division.champion else None,
        seat=bout.second if isinstance(bout, Pairing) and bout.kind is Kind.TITLE else seat.id if seat else None,
        to_face=to_face.id if to_face else None,
        named_challenger=division.named_challenger.id if division.named_challenger else None,
        in_line=tuple(in_line),
        passed_over=tuple(passed_over),
        offered_a_shot=tuple(one.id for one in free_to_choose(coming) if one.owner is not None),
    )


def wins_to_go(career: Career, weight_class: WeightClass, rules: Rules) -> int:
    """Returns the fewest more wins that would make a gladiator a contender."""
    if goes_by_form(weight_class, rules):
        return career.wins_to_reach_form(weight_class.wins_to_contend)
    return wins_needed(weight_class, career.wins)


def wins_needed(weight_class: WeightClass, wins: int) -> int:
    return max(weight_class.wins_to_contend - wins, 0)


def fights_left(weight_class: WeightClass, fights: int) -> int | None:
    """Returns how many more fights a gladiator can have in this class, or None in Mars."""
    return None if weight_class.most_fights is None else max(weight_class.most_fights - fights, 0)


def can_still_contend(weight_class: WeightClass, wins: int, fights: int) -> bool:
    needed, left = wins_needed(weight_class, wins), fights_left(weight_class, fights)
    return needed > 0 and (left is None or needed <= left)


def _at_its_turn(division: Division) -> Division:
    challenger = division.named_challenger
    if challenger is None or bout_due(division) is not NoBout.CHALLENGER_STRANDED:
        return division
    moves_up = division.weight_class.outgrown_by(challenger.career.fights)
    staying = [one for one in division.contenders if not (moves_up and one.id == challenger.id)]
    return replace(division, contenders=staying, named_challenger=None)


def _hopefuls(division: Division, members: Iterable[Entrant]) -> tuple[int, ...]:
    seated = [each.id for each in (division.champion, division.named_challenger) if each]
    hopeful = (
        one
        for one in members
        if can_still_contend(division.weight_class, division.wins(one), one.career.fights)
        and one.id not in seated
        and not stands_aside(one, division.champion, division.rules)
    )
    nearest = nsmallest(HOPEFULS_SHOWN, hopeful, key=lambda one: (-division.wins(one), one.career.fights))
    return tuple(one.id for one in nearest)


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
