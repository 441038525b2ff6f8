"""Lays out a cup's bracket and a league's table for a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from arena_site.common import params
from arena_site.common.paging import NumberedPage, numbered
from arena_site.contests.lookups import match_url, matches_of
from arena_site.contests.models import Contest, Entry
from arena_site.contests.rules import formats
from arena_site.contests.rules.matches import Match

_CLOSING_ROUNDS = 4
"""This many last rounds are shown together. Each earlier round has pages of its own."""
_MATCHES_A_PAGE = 32
_LAST_ROUND_NAMES = (gettext_noop("Final"), gettext_noop("Semi-finals"), gettext_noop("Quarter-finals"))


@dataclass(frozen=True, slots=True)
class Side:
    entry: Entry | None
    games_won: int | None
    is_out: bool
    is_followed: bool


@dataclass(frozen=True, slots=True)
class BracketMatch:
    round_name: str
    sides: list[Side]
    result: Match | None
    """It is None until the match is fought, and while its reader has still to watch it."""
    url: str


@dataclass(frozen=True, slots=True)
class Bracket:
    stages: list[tuple[int, str]]
    """Each stage is the round that it begins with, and its name."""
    stage: int
    rounds: list[tuple[str, list[BracketMatch]]]
    page: NumberedPage[tuple[int, int]]
    bye_count: int
    followed: Entry | None
    has_a_bye: bool
    path: list[BracketMatch]


@dataclass(frozen=True, slots=True)
class LeagueRow:
    entry: Entry
    row: formats.TableRow
    cells: SafeString
    """These are the entry's scores against each row of the table, as HTML."""


class BracketQuery(params.QueryForm):
    round = params.Number()
    follow = params.Number(lowest=0)


Slot = tuple[int, int]
"""A slot is a round, and a match's position in that round."""


class _Tree:
    """Who meets whom in a cup, as far as that is known."""

    def __init__(self, cup: Contest, size: int) -> None:
        self.url = cup.get_absolute_url()
        self.matches = {(match.round, match.slot): match for match in cup.matches()}
        rounds = formats.bracket(size, self.matches.values())
        self.pairs = {(number, at): pair for number, each in enumerate(rounds, 1) for at, pair in enumerate(each, 1)}
        self.last_round = len(rounds)
        self.closing = max(len(rounds) - _CLOSING_ROUNDS, 0) + 1

    def name(self, number: int) -> str:
        return _cup_round_name(number, self.last_round)

    def stages(self) -> list[tuple[int, str]]:
        early = [(number, self.name(number)) for number in range(1, self.closing)]
        return [*early, (self.closing, _("Last %(number)s") % {"number": 2**_CLOSING_ROUNDS})]

    def rounds_in(self, stage: int) -> range:
        return range(stage, (self.last_round if stage == self.closing else stage) + 1)

    def path_of(self, place: int | None) -> list[Slot]:
        return [slot for slot, pair in self.pairs.items() if place is not None and place in pair]

    def laid_out(self, slot: Slot, entries: dict[int | None, Entry], followed: int | None) -> BracketMatch:
        match = self.matches.get(slot)
        sides = [
            Side(
                entries.get(place),
                games_won=match.score[side] if match else None,
                is_out=bool(match and match.goes_through != place),
                is_followed=place is not None and place == followed,
            )
            for side, place in enumerate(self.pairs[slot])
        ]
        return BracketMatch(self.name(slot[0]), sides, match, match_url(self.url, match) if match else "")


def bracket_of(cup: Contest, size: int, query: QueryDict, own: Entry | None) -> Bracket:
    asked, tree = BracketQuery.read(query), _Tree(cup, size)
    stage = min(asked["round"] or max(cup.rounds_done, 1), tree.closing)
    numbers = tree.rounds_in(stage)
    page: NumberedPage[Slot] = numbered([slot for slot in tree.pairs if slot[0] in numbers], query, _MATCHES_A_PAGE)
    followed = asked["follow"]
    if followed is None and own:
        followed = own.place
    path = tree.path_of(followed)
    entries = _entries(cup, (place for slot in (*page.rows, *path) for place in tree.pairs[slot]))

    def all_laid_out(slots: Iterable[Slot]) -> list[BracketMatch]:
        return [tree.laid_out(slot, entries, followed) for slot in slots]

    return Bracket(
        stages=tree.stages(),
        stage=stage,
        rounds=[
            (tree.name(number), all_laid_out(slot for slot in page.rows if slot[0] == number)) for number in numbers
        ],
        page=page,
        bye_count=formats.bye_count(size),
        followed=entries.get(followed),
        has_a_bye=bool(path) and path[0][0] > 1,
        path=all_laid_out(path),
    )


def path_so_far(contest: Contest, size: int, own: Entry) -> list[BracketMatch]:
    """Returns the matches that the entry's owner has watched, and the next one without its result.

    Any more would tell how that one went.
    """
    matches = matches_of(contest, own)
    matches = matches[: 1 + sum(match.round <= own.watched_round for match in matches)]
    entries, rounds = (
        _entries(contest, (place for match in matches for place in match.places)),
        contest.rounds_for(size),
    )
    is_a_cup = contest.format is formats.Format.CUP

    def laid_out(match: Match) -> BracketMatch:
        known = match if match.round <= own.watched_round else None
        sides = [
            Side(entries[place], known.score[side] if known else None, is_out=False, is_followed=place == own.place)
            for side, place in enumerate(match.places)
        ]
        name = _cup_round_name(match.round, rounds) if is_a_cup else round_name(match.round)
        return BracketMatch(name, sides, known, match_url(contest.get_absolute_url(), match))

    return list(map(laid_out, matches))


def _cup_round_name(number: int, last_round: int) -> str:
    to_go = last_round - number
    return _(_LAST_ROUND_NAMES[to_go]) if to_go < len(_LAST_ROUND_NAMES) else round_name(number)


def round_name(number: int) -> str:
    return pgettext("of a cup or a league", "Round %(number)s") % {"number": number}


def league_table(league: Contest, size: int) -> list[LeagueRow]:
    """The cells are written here because a template loop is slow over a thousand. They hold no player's text."""
    matches, entries, url = league.matches(), _entries(league, range(size)), league.get_absolute_url()
    cells = {(place, place): '<td class="self"></td>' for place in range(size)}
    for match in matches:
        for places, (won, lost) in ((match.places, match.score), (match.places[::-1], match.score[::-1])):
            link = f'<a class="result {result_of(won, lost)}" href="{match_url(url, match)}">{won}–{lost}</a>'
            cells[places] = f"<td>{link}</td>"
    rows = formats.table(size, matches)

    def across(place: int) -> SafeString:
        return mark_safe("".join(cells.get((place, each.place), "<td></td>") for each in rows))

    return [LeagueRow(entries[row.place], row, across(row.place)) for row in rows]


def result_of(won: int, lost: int) -> str:
    """Returns the CSS class for a score."""
    if won == lost:
        return "draw"
    return "win" if won > lost else "loss"


def _entries(contest: Contest, places: Iterable[int | None]) -> dict[int | None, Entry]:
    rows = contest.entries.filter(place__in=set(places) - {None}).select_related("owner").defer("build_data")
    return {entry.place: entry for entry in rows}
