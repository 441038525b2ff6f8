"""Who meets whom in a duel, a cup and a league. A duel is a league of two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena_site.contests.rules.matches import Match
from arena_site.hourly.rules.battle_order import derived_seed

POINTS_FOR_A_WIN = 3
POINTS_FOR_A_DRAW = 1

Pair = tuple[int | None, int | None]
"""A pair is two places in the draw. None stands for the winner of a match that is still to be fought."""


class Format(StrEnum):
    DUEL = "duel"
    CUP = "cup"
    LEAGUE = "league"


@dataclass(slots=True)
class TableRow:
    place: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    games_won: int = 0
    games_lost: int = 0

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.won + POINTS_FOR_A_DRAW * self.drawn

    @property
    def difference(self) -> int:
        return self.games_won - self.games_lost


def in_order_of_lot(entry_ids: Iterable[int], secret: str) -> list[int]:
    return sorted(entry_ids, key=lambda entry: derived_seed(secret, f"lot {entry}"))


def round_count(kind: Format, entries: int) -> int:
    return (entries - 1).bit_length() if kind is Format.CUP else entries - 1 + entries % 2


def next_round(kind: Format, entries: int, so_far: Sequence[Match]) -> list[Match]:
    """Returns the matches that follow the whole rounds `so_far`, which are in order."""
    number = so_far[-1].round + 1 if so_far else 1
    if number > round_count(kind, entries):
        return []
    pairs = bracket(entries, so_far)[number - 1] if kind is Format.CUP else _circle(entries, number)
    known = [(first, second) for first, second in pairs if first is not None and second is not None]
    return [Match(number, slot, min(pair), max(pair)) for slot, pair in enumerate(known, 1)]


def bye_count(entries: int) -> int:
    return int(2 ** round_count(Format.CUP, entries)) - entries


def bracket(entries: int, so_far: Iterable[Match]) -> list[list[Pair]]:
    """Returns every round of a cup, as far as it is known."""
    through = {(match.round, match.slot): match.goes_through for match in so_far}
    left: list[int | None] = list(range(entries))
    byes, rounds = bye_count(entries), []
    for number in range(1, round_count(Format.CUP, entries) + 1):
        pairs = list(zip(left[byes::2], left[byes + 1 :: 2], strict=True))
        rounds.append(pairs)
        left = [*left[:byes], *(through.get((number, slot + 1)) for slot in range(len(pairs)))]
        byes = 0
    return rounds


def table(entries: int, matches: Iterable[Match]) -> list[TableRow]:
    rows = [TableRow(place) for place in range(entries)]
    for match in matches:
        for place, (won, lost) in zip(match.places, (match.score, match.score[::-1]), strict=True):
            row = rows[place]
            row.games_won += won
            row.games_lost += lost
            if won > lost:
                row.won += 1
            elif won < lost:
                row.lost += 1
            else:
                row.drawn += 1
    return sorted(rows, key=lambda row: (-row.points, -row.difference, row.place))


def final_ranks(kind: Format, entries: int, matches: Sequence[Match]) -> list[int]:
    """Returns ranks by place in the draw. Those who leave a cup in one round share one, as in a drawn duel."""
    ranks = [1] * entries
    if kind is Format.LEAGUE:
        for rank, row in enumerate(table(entries, matches), 1):
            ranks[row.place] = rank
    elif kind is Format.CUP or matches[0].winner is not None:
        for match in matches:
            still_in = 2 ** (round_count(kind, entries) - match.round)
            ranks[match.goes_out] = still_in + 1
    return ranks


def winner_among(ranks: Sequence[int]) -> int | None:
    return ranks.index(1) if ranks.count(1) == 1 else None


def _circle(entries: int, number: int) -> list[Pair]:
    """Pairs a league's round: one seat stays and the rest rotate. Whoever faces an empty seat sits out."""
    seats: list[int | None] = list(range(entries))
    if entries % 2:
        seats.insert(0, None)
    rotating, shift = seats[1:], number - 1
    seats[1:] = rotating[shift:] + rotating[:shift]
    return [(seats[index], seats[-1 - index]) for index in range(len(seats) // 2)]
