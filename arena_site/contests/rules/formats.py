"""Who meets whom, which is all that a duel, a cup and a league differ in. A duel is a league of two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from arena_site.contests.rules.ties import Tie
from arena_site.hourly.rules.card import derived_seed

POINTS_FOR_A_WIN = 3
POINTS_FOR_A_DRAW = 1

Pair = tuple[int | None, int | None]
"""Two places in the draw. None stands for the winner of a tie that is still to be fought."""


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


def next_round(kind: Format, entries: int, so_far: Sequence[Tie]) -> list[Tie]:
    """The ties that follow the whole rounds `so_far`, which are in order. There are none after the last."""
    number = so_far[-1].round + 1 if so_far else 1
    if number > round_count(kind, entries):
        return []
    pairs = bracket(entries, so_far)[number - 1] if kind is Format.CUP else _circle(entries, number)
    known = [(first, second) for first, second in pairs if first is not None and second is not None]
    return [Tie(number, slot, min(pair), max(pair)) for slot, pair in enumerate(known, 1)]


def bye_count(entries: int) -> int:
    return (1 << round_count(Format.CUP, entries)) - entries


def bracket(entries: int, so_far: Iterable[Tie]) -> list[list[Pair]]:
    """Every round of a cup, as far as it is known."""
    through = {(tie.round, tie.slot): tie.goes_through for tie in so_far}
    left: list[int | None] = list(range(entries))
    byes, rounds = bye_count(entries), []
    for number in range(1, round_count(Format.CUP, entries) + 1):
        rounds.append(pairs := list(zip(left[byes::2], left[byes + 1 :: 2], strict=True)))
        left, byes = [*left[:byes], *(through.get((number, slot + 1)) for slot in range(len(pairs)))], 0
    return rounds


def table(entries: int, ties: Iterable[Tie]) -> list[TableRow]:
    rows = [TableRow(place) for place in range(entries)]
    for tie in ties:
        for place, (won, lost) in zip(tie.places, (tie.score, tie.score[::-1]), strict=True):
            row = rows[place]
            row.won, row.drawn, row.lost = row.won + (won > lost), row.drawn + (won == lost), row.lost + (won < lost)
            row.games_won, row.games_lost = row.games_won + won, row.games_lost + lost
    return sorted(rows, key=lambda row: (-row.points, -row.difference, row.place))


def final_ranks(kind: Format, entries: int, ties: Sequence[Tie]) -> list[int]:
    """By place in the draw. Those who leave a cup in one round share a rank, as do the two in a drawn duel."""
    ranks = [1] * entries
    if kind is Format.LEAGUE:
        for rank, row in enumerate(table(entries, ties), 1):
            ranks[row.place] = rank
    elif kind is Format.CUP or ties[0].winner is not None:
        for tie in ties:
            loser = tie.first + tie.second - tie.goes_through
            ranks[loser] = (1 << round_count(kind, entries) - tie.round) + 1
    return ranks


def winner_among(ranks: Sequence[int]) -> int | None:
    return ranks.index(1) if ranks.count(1) == 1 else None


def _circle(entries: int, number: int) -> list[Pair]:
    """One seat stays and the rest turn. With an odd number the one that stays is empty, and who faces it sits out."""
    seats: list[int | None] = [*[None] * (entries % 2), *range(entries)]
    turning, turn = seats[1:], number - 1
    seats[1:] = turning[turn:] + turning[:turn]
    return [(seats[index], seats[-1 - index]) for index in range(len(seats) // 2)]
