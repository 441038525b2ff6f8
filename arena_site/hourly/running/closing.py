"""The last step of an hour: the scoreboards, and what lies ahead of each gladiator and each title."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from django.db.models import F, Q

from arena_site.common.database import insert_rows
from arena_site.hourly.models import HourBoard, MonthWinner, Standing
from arena_site.hourly.rules import scoreboards as rules
from arena_site.hourly.rules.forecast import Forecast, forecasts
from arena_site.hourly.rules.league import League
from arena_site.hourly.rules.scoreboards import KEPT_PLACES, Board, Line, Sort
from combat.models import Hour, Record
from combat.rules.career import OPENING_FIGHTS, When
from gladiators.models import Gladiator
from gladiators.rules.names import folded
from titles.outlooks import outlooks_data
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.outlook import outlook
from titles.rules.standing import Entrant
from titles.storage import load_entrants, save_outlooks

LINE_COLUMNS = ("gladiator_id", "owner_id", *Line._fields[2:])

_CLASS_NAMES = {each: each.value for each in CLASSES}

Columns = dict[str, Sequence[Any]]


def look_ahead(league: League) -> None:
    """Ranks the league as the coming hour will, barring orders."""
    league.move_to(When(league.when.hour + 1, league.when.month))
    league.take_ranks()


def top_lines(league: League) -> list[list[object]]:
    return [
        [line.gladiator, line.wins, line.losses, line.draws, round(line.rating, 3), line.weight_class, line.champion]
        for line in rules.overall_lines(league, KEPT_PLACES)
    ]


def title_outlooks(league: League) -> dict[WeightClass, dict[str, Any]]:
    members = defaultdict(list)
    for gladiator in league.ranking:
        members[league.class_of(gladiator)].append(league.entrants[gladiator])
    pictures = {each: outlook(league.division(each), members[each]) for each in CLASSES}
    return outlooks_data(pictures, league.luck_of)


def standing_columns(
    board: str, lines: Sequence[Line], before: Sequence[int], ahead: Mapping[int, Forecast]
) -> Columns:
    """All of a board's rows but what depends on names. `before` has the subjects of the last hour's, in order.

    By column and in plain types, since a large arena has hundreds of thousands of rows.
    """
    size, places = len(lines), range(1, len(lines) + 1)
    columns: Columns = {name: [line[index] for line in lines] for index, name in enumerate(LINE_COLUMNS)}
    moved = rules.movements(rules.subjects(board, lines), before)
    coming = [ahead[line.gladiator] for line in lines] if board == Board.OVERALL else []
    return columns | {
        "board": [str(board)] * size,
        "place": places,
        "weight_class": list(map(_CLASS_NAMES.__getitem__, columns["weight_class"])),
        "champion": list(map(int, columns["champion"])),
        "movement": moved,
        "nth_by_wins": rules.places_by(Sort.WINS, places, columns["wins"]),
        "nth_by_movement": rules.places_by(Sort.MOVEMENT, places, moved),
        "next": [each.next.value for each in coming] or [""] * size,
        "next_detail": [each.detail for each in coming] or [None] * size,
    }


def month_winner_row(month: int, gladiator: int, wins: int, losses: int, draws: int) -> MonthWinner:
    return MonthWinner(month=month, gladiator_id=gladiator, wins=wins, losses=losses, draws=draws)


class Closing:
    """Works everything out first, so that the transaction that saves it is short."""

    def __init__(self, hour: Hour, league: League) -> None:
        self.hour = hour
        look_ahead(league)
        self.top = top_lines(league)
        self.outlooks = title_outlooks(league)
        self.month_leader: Line | None = None
        self.boards: list[Columns] = []

        withdrawn = self._withdrawn()
        names, player_names = _names([each.id for each in withdrawn])
        before, ahead = _subjects_now(), forecasts(league)
        for board, lines in rules.scoreboards(league, withdrawn, hour.when.month):
            named = player_names if board == Board.PLAYERS else names
            keys = [named[subject] for subject in rules.subjects(board, lines)]
            by_name = rules.places_by(Sort.NAME, range(1, len(keys) + 1), keys)
            columns = standing_columns(board, lines, before[board], ahead)
            self.boards.append(columns | {"folded_name": keys, "nth_by_name": by_name})
            if board == Board.MONTH and lines:
                self.month_leader = lines[0]

    def save(self) -> None:
        Standing.objects.all().delete()
        rows = chain.from_iterable(zip(*columns.values(), strict=True) for columns in self.boards)
        insert_rows(Standing, list(self.boards[0]), rows)
        HourBoard.objects.create(hour=self.hour, lines=self.top)
        save_outlooks(self.outlooks)
        if leader := self.month_leader:
            month_winner_row(self.hour.when.month, leader.gladiator, leader.wins, leader.losses, leader.draws).save()

    def _withdrawn(self) -> list[Entrant]:
        gone = Record.objects.exclude(withdrawn_in=None)
        finished = gone.alias(fights=F("wins") + F("losses")).filter(fights__gte=OPENING_FIGHTS)
        best_openings = finished.order_by("-opening_wins", "pk").values("pk")[:KEPT_PLACES]
        return list(load_entrants(gone.filter(Q(month=self.hour.when.month) | Q(pk__in=best_openings))))


def _names(withdrawn: list[int]) -> tuple[dict[int, str], dict[int, str]]:
    """Of gladiators and of their owners, folded for searching and sorting."""
    names, player_names = {}, {}
    rows = Record.objects.in_arena().values_list(
        "pk", "gladiator__name", "gladiator__owner", "gladiator__owner__username"
    )
    for gladiator, name, owner, player_name in rows.iterator(2000):
        names[gladiator] = folded(name)
        if owner:
            player_names[owner] = folded(player_name)
    names |= {pk: folded(each.name) for pk, each in Gladiator.objects.only("name").in_bulk(withdrawn).items()}
    return names, player_names


def _subjects_now() -> dict[str, list[int]]:
    subjects: dict[str, list[int]] = defaultdict(list)
    lines = Standing.objects.order_by("board", "place")
    subjects[Board.PLAYERS] = list(lines.filter(board=Board.PLAYERS).values_list("owner", flat=True))
    for board, gladiator in lines.exclude(board=Board.PLAYERS).values_list("board", "gladiator").iterator(5000):
        subjects[board].append(gladiator)
    return subjects
