"""Lays out a cup's bracket and a league's table for a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe

from arena_site.common import params
from arena_site.common.paging import NumberedPage, numbered
from arena_site.contests.lookups import tie_address, ties_of
from arena_site.contests.models import Contest, Entry
from arena_site.contests.rules import formats
from arena_site.contests.rules.ties import Tie

_CLOSING_ROUNDS = 4
"""They are shown together. Each one before them has pages of its own."""
_TIES_A_PAGE = 32
_LAST_NAMES = ("Final", "Semi-finals", "Quarter-finals")


@dataclass(frozen=True, slots=True)
class Side:
    entry: Entry | None
    games_won: int | None
    is_out: bool
    is_followed: bool


@dataclass(frozen=True, slots=True)
class Match:
    round_name: str
    sides: list[Side]
    tie: Tie | None
    """None until it is fought, or while its reader has still to watch it."""
    address: str


@dataclass(frozen=True, slots=True)
class Bracket:
    stages: list[tuple[int, str]]
    """The round that each begins with, and its name."""
    stage: int
    rounds: list[tuple[str, list[Match]]]
    page: NumberedPage[tuple[int, int]]
    bye_count: int
    followed: Entry | None
    has_a_bye: bool
    path: list[Match]


@dataclass(frozen=True, slots=True)
class LeagueLine:
    entry: Entry
    row: formats.TableRow
    cells: SafeString
    """Its row of the grid: its score against each line of the table in turn."""


class BracketQuery(params.QueryForm):
    round = params.Number()
    follow = params.Number(lowest=0)


Slot = tuple[int, int]
"""A round, and a place in it."""


class _Tree:
    """Who meets whom in a cup, as far as that is known."""

    def __init__(self, cup: Contest, size: int) -> None:
        self.address, self.ties = cup.get_absolute_url(), {(tie.round, tie.slot): tie for tie in cup.ties()}
        rounds = formats.bracket(size, self.ties.values())
        self.pairs = {(number, at): pair for number, each in enumerate(rounds, 1) for at, pair in enumerate(each, 1)}
        self.last_round, self.closing = len(rounds), max(len(rounds) - _CLOSING_ROUNDS, 0) + 1

    def name(self, number: int) -> str:
        return _cup_round_name(number, self.last_round)

    def stages(self) -> list[tuple[int, str]]:
        early = [(number, self.name(number)) for number in range(1, self.closing)]
        return [*early, (self.closing, f"Last {2**_CLOSING_ROUNDS}")]

    def rounds_in(self, stage: int) -> range:
        return range(stage, (self.last_round if stage == self.closing else stage) + 1)

    def path_of(self, place: int | None) -> list[Slot]:
        return [slot for slot, pair in self.pairs.items() if place is not None and place in pair]

    def match(self, slot: Slot, entries: dict[int | None, Entry], followed: int | None) -> Match:
        tie = self.ties.get(slot)
        sides = [
            Side(
                entries.get(place),
                games_won=tie.score[side] if tie else None,
                is_out=bool(tie and tie.goes_through != place),
                is_followed=place is not None and place == followed,
            )
            for side, place in enumerate(self.pairs[slot])
        ]
        return Match(self.name(slot[0]), sides, tie, tie_address(self.address, tie) if tie else "")


def bracket_of(cup: Contest, size: int, query: QueryDict, own: Entry | None) -> Bracket:
    asked, tree = BracketQuery.read(query), _Tree(cup, size)
    stage = min(asked["round"] or max(cup.rounds_done, 1), tree.closing)
    numbers = tree.rounds_in(stage)
    page: NumberedPage[Slot] = numbered([slot for slot in tree.pairs if slot[0] in numbers], query, _TIES_A_PAGE)
    followed = asked["follow"] if asked["follow"] is not None else own.place if own else None
    path = tree.path_of(followed)
    entries = _entries(cup, (place for slot in (*page.rows, *path) for place in tree.pairs[slot]))

    def matches(slots: Iterable[Slot]) -> list[Match]:
        return [tree.match(slot, entries, followed) for slot in slots]

    return Bracket(
        stages=tree.stages(),
        stage=stage,
        rounds=[(tree.name(number), matches(slot for slot in page.rows if slot[0] == number)) for number in numbers],
        page=page,
        bye_count=formats.bye_count(size),
        followed=entries.get(followed),
        has_a_bye=bool(path) and path[0][0] > 1,
        path=matches(path),
    )


def path_so_far(contest: Contest, size: int, own: Entry) -> list[Match]:
    """The ties that its owner has watched, and the next with no result. Any more would tell how that one went."""
    ties = ties_of(contest, own)
    ties = ties[: 1 + sum(tie.round <= own.watched_round for tie in ties)]
    entries, rounds = _entries(contest, (place for tie in ties for place in tie.places)), contest.rounds_for(size)
    is_a_cup = contest.format is formats.Format.CUP

    def match(tie: Tie) -> Match:
        known = tie if tie.round <= own.watched_round else None
        sides = [
            Side(entries[place], known.score[side] if known else None, is_out=False, is_followed=place == own.place)
            for side, place in enumerate(tie.places)
        ]
        name = _cup_round_name(tie.round, rounds) if is_a_cup else f"Round {tie.round}"
        return Match(name, sides, known, tie_address(contest.get_absolute_url(), tie))

    return list(map(match, ties))


def _cup_round_name(number: int, last_round: int) -> str:
    to_go = last_round - number
    return _LAST_NAMES[to_go] if to_go < len(_LAST_NAMES) else f"Round {number}"


def league_table(league: Contest, size: int) -> list[LeagueLine]:
    """The cells are written here because a template loop is slow over a thousand. They hold no player's text."""
    ties, entries, address = league.ties(), _entries(league, range(size)), league.get_absolute_url()
    cells = {(place, place): '<td class="self"></td>' for place in range(size)}
    for tie in ties:
        for places, (won, lost) in ((tie.places, tie.score), (tie.places[::-1], tie.score[::-1])):
            link = f'<a class="result {result_of(won, lost)}" href="{tie_address(address, tie)}">{won}–{lost}</a>'
            cells[places] = f"<td>{link}</td>"
    rows = formats.table(size, ties)

    def across(place: int) -> SafeString:
        return mark_safe("".join(cells.get((place, each.place), "<td></td>") for each in rows))

    return [LeagueLine(entries[row.place], row, across(row.place)) for row in rows]


def result_of(won: int, lost: int) -> str:
    return "win" if won > lost else "loss" if won < lost else "draw"


def _entries(contest: Contest, places: Iterable[int | None]) -> dict[int | None, Entry]:
    rows = contest.entries.filter(place__in=set(places) - {None}).select_related("owner").defer("build_data")
    return {entry.place: entry for entry in rows}
