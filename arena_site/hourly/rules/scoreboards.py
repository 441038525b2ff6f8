"""Who stands where on each scoreboard."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from arena_site.hourly.rules.roster import Roster
from combat.rules.career import OPENING_FIGHTS
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.eligibility import Entrant, class_of, luck_of

KEPT_PLACES = 100


class Board(StrEnum):
    """The scoreboards. Each class also has one, under the class's own name."""

    OVERALL = "overall"
    PLAYERS = "players"
    MONTH = "month"
    OPENING = "opening"


BOARDS = (Board.OVERALL, *CLASSES, Board.PLAYERS, Board.MONTH, Board.OPENING)


class Sort(StrEnum):
    RANK = "rank"
    WINS = "wins"
    MOVEMENT = "movement"
    NAME = "name"


class Subject(StrEnum):
    """What a board ranks. Each value names a field of `ScoreboardRow`."""

    GLADIATOR = "gladiator"
    OWNER = "owner"


class ScoreboardRow(NamedTuple):
    gladiator: int
    """On the players' board, this is the player's best gladiator."""
    owner: int | None
    wins: int
    losses: int
    draws: int
    rating: float
    weight_class: WeightClass
    champion: bool
    luck: int


def overall_lines(roster: Roster, most: int | None = None) -> list[ScoreboardRow]:
    return [_line(roster, roster.entrants[gladiator]) for gladiator in roster.ranking[:most]]


def scoreboards(roster: Roster, withdrawn: Sequence[Entrant], month: int) -> Iterator[tuple[str, list[ScoreboardRow]]]:
    """Yields each board with its rows, best first.

    `withdrawn` are the gladiators that keep their place on the boards `MONTH` and `OPENING`.
    """
    overall = overall_lines(roster)
    yield Board.OVERALL, overall
    for weight_class in CLASSES:
        yield weight_class, [line for line in overall if line.weight_class is weight_class]
    yield Board.PLAYERS, _players(overall)

    lines = {line.gladiator: line for line in overall} | {each.id: _line(roster, each) for each in withdrawn}
    everyone = [*roster.entrants.values(), *withdrawn]
    yield Board.MONTH, [_with_record(lines[each.id], *month_record(each)) for each in month_order(everyone, month)]

    started = [each for each in roster.entrants.values() if each.career.fights]
    started += sorted(filter(finished_opening, withdrawn), key=_opening_order)[:KEPT_PLACES]
    yield (
        Board.OPENING,
        [
            _with_record(lines[each.id], each.career.opening_wins, each.career.opening_losses, 0)
            for each in sorted(started, key=_opening_order)
        ],
    )


def month_record(entrant: Entrant) -> tuple[int, int, int]:
    return entrant.career.month_wins, entrant.career.month_losses, entrant.career.month_draws


def month_order(entrants: Sequence[Entrant], month: int) -> list[Entrant]:
    fought = (each for each in entrants if each.career.month == month)
    return sorted(fought, key=lambda each: (-each.career.month_wins, each.career.month_losses, each.id))


def finished_opening(entrant: Entrant) -> bool:
    return entrant.career.fights >= OPENING_FIGHTS


def evenly_spaced(size: int, most: int) -> list[int]:
    """Picks places that stand for the whole of a board of this size."""
    wanted = min(most, size)
    return [1 + (2 * step + 1) * size // (2 * wanted) for step in range(wanted)]


def subject_of(board: str) -> Subject:
    """Whom a board's lines are about, which is what their movements and names belong to."""
    return Subject.OWNER if board == Board.PLAYERS else Subject.GLADIATOR


def subjects(board: str, lines: Sequence[ScoreboardRow]) -> list[int]:
    return list(map(attrgetter(subject_of(board)), lines))


def movements(now: Sequence[int], before: Sequence[int]) -> list[int | None]:
    """Returns the places that each has gained, given a board's order now and an hour ago. A newcomer to it has None."""
    places_before = dict(zip(before, count(1)))
    return [None if was is None else was - place for place, was in enumerate(map(places_before.get, now), 1)]


def places_by(sort: Sort, places: Sequence[int], values: Sequence[Any]) -> list[int]:
    """Puts places, given best first, in the order of their values under a sort. Ties stay as they are."""
    keys = [movement or 0 for movement in values] if sort is Sort.MOVEMENT else values
    order = sorted(range(len(keys)), key=keys.__getitem__, reverse=sort in (Sort.WINS, Sort.MOVEMENT))
    return [places[index] for index in order]


def _line(roster: Roster, entrant: Entrant) -> ScoreboardRow:
    career = entrant.career
    weight_class = class_of(entrant, roster.titles)
    champion = roster.titles[weight_class].champion == entrant.id
    luck = luck_of(entrant, roster.titles) if champion or entrant.belts else 0
    record = career.wins, career.losses, career.draws
    return ScoreboardRow(entrant.id, entrant.owner, *record, career.rating, weight_class, champion, luck)


def _with_record(line: ScoreboardRow, wins: int, losses: int, draws: int) -> ScoreboardRow:
    return ScoreboardRow(line.gladiator, line.owner, wins, losses, draws, *line[5:])


def _opening_order(entrant: Entrant) -> tuple[int, int, int]:
    return -entrant.career.opening_wins, entrant.career.opening_losses, entrant.id


def _players(overall: Sequence[ScoreboardRow]) -> list[ScoreboardRow]:
    """A player ranks by their best gladiator, so entering more is no advantage. The record is the whole stable's."""
    best: dict[int, ScoreboardRow] = {}
    for line in overall:
        if line.owner is None:
            continue
        if top := best.get(line.owner):
            line = _with_record(top, top.wins + line.wins, top.losses + line.losses, top.draws + line.draws)
        best[line.owner or 0] = line
    return list(best.values())
