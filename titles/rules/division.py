"""Who fights next for one class's title, and who waits for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import combinations, takewhile

from combat.rules.meetings import Kind, Meetings
from combat.rules.versions import Rules
from titles.rules.classes import WeightClass
from titles.rules.eligibility import Entrant, wins_that_count

CHOICE_GAP = 2
"""A rival this many wins behind the champion may decline; a contender this far behind another is not held."""
BLOCKING_HOURS = 24
"""Once a reign is this many hours old, contenders who would decline are passed over."""


@dataclass(frozen=True, slots=True)
class Division:
    """One class's champion and contenders."""

    weight_class: WeightClass
    contenders: Sequence[Entrant]
    """The contenders, most worthy first."""
    meetings: Meetings
    champion: Entrant | None = None
    reign_hours: int = 0
    named_challenger: Entrant | None = None
    rules: Rules = field(kw_only=True)

    def wins(self, entrant: Entrant) -> int:
        return wins_that_count(entrant.career, self.weight_class, self.rules)

    def trails_widely(self, one: Entrant, leader: Entrant) -> bool:
        return self.wins(leader) - self.wins(one) >= CHOICE_GAP


@dataclass(frozen=True, slots=True)
class Pairing:
    kind: Kind
    first: int
    second: int
    weight_class: WeightClass | None = None


class NoBout(StrEnum):
    NO_CONTENDER = "no_contender"
    LONE_CONTENDER = "lone_contender"
    NONE_MAY_FIGHT = "none_may_fight"
    DECLINED = "declined"
    CHALLENGER_STRANDED = "challenger_stranded"


class Hold(StrEnum):
    CHAMPION = "champion"
    NAMED_CHALLENGER = "named_challenger"
    RIVAL = "rival"
    CONTENDER = "contender"


def is_rematch(one: Entrant, other: Entrant) -> bool:
    return one.last_title_opponent == other.id and other.last_title_opponent == one.id


def may_fight_for_title(division: Division, one: Entrant, other: Entrant) -> bool:
    return not is_rematch(one, other) and division.meetings.may_meet(one, other)


def would_decline(division: Division, contender: Entrant) -> bool:
    champion = division.champion
    return champion is not None and not contender.takes_title_shots and division.trails_widely(contender, champion)


def first_seat(division: Division) -> Entrant | None:
    """Returns whom the others must fight: the champion or, with none, the worthiest who has an opponent."""
    if division.champion:
        return division.champion
    return next((one for one in division.contenders if _worthiest_opponent(division, one)), None)


def rivals(division: Division, seat: Entrant) -> list[Entrant]:
    """Lists the contenders who are next in line against this seat, most worthy first and without those who decline."""
    return [rival for rival in _rivals_with_decliners(division, seat) if not would_decline(division, rival)]


def free_to_choose(division: Division) -> list[Entrant]:
    """Lists the contenders who would be the champion's rivals, and are far enough behind to decline the shot."""
    champion = division.champion
    if champion is None or division.named_challenger:
        return []
    least = min(map(division.wins, _rivals_with_decliners(division, champion)), default=0)
    leading = takewhile(lambda one: division.wins(one) >= least, division.contenders)
    return [
        one for one in leading if division.trails_widely(one, champion) and may_fight_for_title(division, champion, one)
    ]


def bout_due(division: Division) -> Pairing | NoBout:
    def bout(kind: Kind, first: Entrant, second: Entrant) -> Pairing:
        return Pairing(kind, first.id, second.id, division.weight_class)

    if challenger := division.named_challenger:
        opponent = _worthiest_opponent(division, challenger, [division.champion] if division.champion else None)
        return bout(Kind.TITLE, challenger, opponent) if opponent else NoBout.CHALLENGER_STRANDED

    seat = first_seat(division)
    ready = rivals(division, seat) if seat else []
    if not seat or not ready:
        return _why_no_bout(division)
    for one, other in combinations(ready, 2):
        if division.meetings.may_meet(one, other):
            return bout(Kind.DISPUTE, one, other)
    return bout(Kind.TITLE, ready[0], seat)


def holds(division: Division) -> dict[int, Hold]:
    """Maps each gladiator that is kept out of ordinary battles to the reason."""
    held: dict[int, Hold] = {}
    if division.champion:
        held[division.champion.id] = Hold.CHAMPION
        if not division.named_challenger:
            held.update((rival.id, Hold.RIVAL) for rival in rivals(division, division.champion))
    else:
        for contender in division.contenders:
            if division.trails_widely(contender, division.contenders[0]):
                break
            held[contender.id] = Hold.CONTENDER
    if division.named_challenger:
        held[division.named_challenger.id] = Hold.NAMED_CHALLENGER
    return held


def _worthiest_opponent(division: Division, one: Entrant, among: Iterable[Entrant] | None = None) -> Entrant | None:
    return next((other for other in among or division.contenders if may_fight_for_title(division, one, other)), None)


def _rivals_with_decliners(division: Division, seat: Entrant) -> list[Entrant]:
    decliners_passed_over = division.reign_hours >= BLOCKING_HOURS
    found: list[Entrant] = []
    for contender in division.contenders:
        if found and division.wins(contender) < division.wins(found[0]):
            break
        if decliners_passed_over and would_decline(division, contender):
            continue
        if may_fight_for_title(division, seat, contender):
            found.append(contender)
    return found


def _why_no_bout(division: Division) -> NoBout:
    if not division.contenders:
        return NoBout.NO_CONTENDER
    if not division.champion:
        return NoBout.LONE_CONTENDER if len(division.contenders) == 1 else NoBout.NONE_MAY_FIGHT
    return NoBout.DECLINED if _worthiest_opponent(division, division.champion) else NoBout.NONE_MAY_FIGHT
