"""How the current scoreboards are kept in their table. Nothing else needs to know what its columns hold."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Self

from django.db import models

from arena_site.common.database import insert_rows
from arena_site.common.text import searchable
from arena_site.hourly.rules import scoreboards as rules
from arena_site.hourly.rules.forecast import Forecast
from arena_site.hourly.rules.scoreboards import BOARDS, Board, ScoreboardRow, Sort, Subject
from gladiators.models import Gladiator
from titles.rules.classes import CLASSES

if TYPE_CHECKING:
    from arena_site.hourly.models import Standing

LINE_COLUMNS = ("gladiator_id", "owner_id", *ScoreboardRow._fields[2:])
SORTS = {
    Sort.RANK: ("place", "place"),
    Sort.WINS: ("wins", "nth_by_wins"),
    Sort.MOVEMENT: ("movement", "nth_by_movement"),
    Sort.NAME: ("folded_name", "nth_by_name"),
}
"""For each sort, the column that it goes by, and the one that holds its order."""

_CLASS_NAMES = {each: each.value for each in CLASSES}

Columns = dict[str, Sequence[Any]]
"""A board by column and in plain types, since a large arena has hundreds of thousands of rows."""


def line_name(search_name: str, owners_search_name: str | None) -> str:
    """Returns what a search matches: a gladiator's name and its owner's.

    No search can hold the line break, and it sorts first.
    """
    return f"{search_name}\n{owners_search_name}" if owners_search_name else search_name


def standing_columns(
    board: str,
    lines: Sequence[ScoreboardRow],
    before: Sequence[int],
    ahead: Mapping[int, Forecast],
    names: Mapping[int, str] | None = None,
) -> Columns:
    """`before` has the subjects of the last hour's board, in order.

    `names` has each subject's `line_name`. The audit gives none, since a name may change after the hour.
    """
    size, places, subjects = len(lines), range(1, len(lines) + 1), rules.subjects(board, lines)
    columns: Columns = {name: [line[index] for line in lines] for index, name in enumerate(LINE_COLUMNS)}
    coming = [ahead[line.gladiator] for line in lines] if board == Board.OVERALL else []
    columns |= {
        "board": [str(board)] * size,
        "place": places,
        "weight_class": list(map(_CLASS_NAMES.__getitem__, columns["weight_class"])),
        "champion": list(map(int, columns["champion"])),
        "movement": rules.movements(subjects, before),
        "next": [each.next.value for each in coming] or [""] * size,
        "next_detail": [each.detail for each in coming] or [None] * size,
    }
    if names is not None:
        columns["folded_name"] = [names[subject] for subject in subjects]
    for sort, (value, order) in SORTS.items():
        if value in columns and order not in columns:
            columns[order] = rules.places_by(sort, places, columns[value])
    return columns


class StandingQuerySet(models.QuerySet["Standing"]):
    def on_board(self, board: str) -> Self:
        return self.filter(board=board).order_by("place")

    def for_listing(self) -> Self:
        return self.select_related("gladiator__record", "owner").defer("gladiator__build_data")

    def with_builds(self) -> Self:
        return self.select_related("gladiator__owner")

    def named(self, text: str) -> Self:
        return self.filter(folded_name__contains=searchable(text))

    def board_size(self, board: str) -> int:
        """Reads a board's size from its last place, since counting would read every row."""
        return self.filter(board=board).order_by("-place").values_list("place", flat=True).first() or 0

    def at_places(self, board: str, places: Sequence[int]) -> list["Standing"]:
        """Loads the rows at these places, in the order given."""
        return sorted(self.filter(board=board, place__in=places), key=lambda line: places.index(line.place))

    def of_gladiators(self, gladiators: Iterable[Gladiator | int]) -> dict[tuple[str, int], "Standing"]:
        """Loads these gladiators' rows on every board, by board and gladiator.

        With a filter on one board, SQLite would scan all of that board.
        """
        return {(line.board, line.gladiator_id): line for line in self.filter(gladiator__in=gladiators)}

    def sorted_places(self, board: str, sort: Sort, run: Sequence[int]) -> Sequence[int]:
        """The places of a run of lines in a sort, counted from 1. It costs the same however deep that is."""
        if sort is Sort.RANK or not run:
            return run
        return list(self.on_board(board).filter(place__range=(run[0], run[-1])).values_list(SORTS[sort][1], flat=True))

    def matching_places(self, board: str, sort: Sort, text: str, owner_id: int | None = None) -> list[int]:
        """Lists the places whose name has this text, and this owner if one is given.

        One pass gives both the count and the page.
        """
        lines, column = self.named(text), SORTS[sort][0]
        if board == Board.PLAYERS and text:  # a player is found by any of their gladiators too
            lines = self.filter(owner__in=lines.filter(board=Board.OVERALL).values("owner"))
        if owner_id is None:
            matches = sorted(lines.filter(board=board).values_list("place", column))
        else:
            # With a filter on the board, SQLite would scan all of it instead of looking up the player's few rows.
            own = lines.filter(gladiator__owner=owner_id).values_list("board", "place", column)
            matches = sorted((place, value) for name, place, value in own if name == board)
        return rules.places_by(sort, [place for place, _ in matches], [value for _, value in matches])

    def subjects_by_board(self) -> dict[str, list[int]]:
        """Lists the gladiators or players on each board, best first."""
        rows = self.order_by("board", "place").values_list("board", "gladiator", "owner").iterator(5000)
        subjects = {}
        for board, lines in groupby(rows, itemgetter(0)):
            column = 1 if rules.subject_of(board) is Subject.GLADIATOR else 2
            subjects[board] = [line[column] for line in lines]
        return subjects

    def replace_all(self, boards: Sequence[Columns]) -> None:
        self.all().delete()
        rows = chain.from_iterable(zip(*columns.values(), strict=True) for columns in boards)
        insert_rows(self.model, list(boards[0]), rows)

    def rename_gladiator(self, gladiator_id: int, name: str) -> None:
        for owners_name in Gladiator.objects.filter(pk=gladiator_id).values_list("owner__search_name", flat=True):
            self._rename(Subject.GLADIATOR, gladiator_id, line_name(searchable(name), owners_name))

    def rename_player(self, player_id: int, name: str) -> None:
        self._rename(Subject.OWNER, player_id, searchable(name))
        for pk, own_name in Gladiator.objects.entered().filter(owner=player_id).values_list("pk", "search_name"):
            self._rename(Subject.GLADIATOR, pk, line_name(own_name, searchable(name)))

    def _rename(self, subject: Subject, pk: int, name: str) -> None:
        others = [board for board in BOARDS if rules.subject_of(board) is not subject]
        self.filter(**{subject.value: pk}).exclude(board__in=others).update(folded_name=name)
