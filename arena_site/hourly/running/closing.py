"""The last step of an hour: the scoreboards, and what lies ahead of each gladiator and each title."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from titles.outlooks import outlook_data
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.division import Pairing
from titles.rules.outlook import outlook
from titles.rules.standing import Entrant
from titles.storage import load_entrants, save_title

LINE_COLUMNS = ("gladiator_id", "owner_id", *Line._fields[2:])
STANDING_COLUMNS = (
    *("board", "place", *LINE_COLUMNS, "movement", "nth_by_wins", "nth_by_movement"),
    *("next", "next_detail", "folded_name", "nth_by_name"),
)

Places = Mapping[str, Mapping[int, int]]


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
    result = {}
    for weight_class in CLASSES:
        picture = outlook(league.division(weight_class), members[weight_class])
        bout = picture.bout
        luck = (league.luck_of(bout.first), league.luck_of(bout.second)) if isinstance(bout, Pairing) else (0, 0)
        result[weight_class] = outlook_data(picture, luck)
    return result


def standing_rows(
    board: str, lines: Sequence[Line], places_before: Places, ahead: Mapping[int, Forecast]
) -> Iterator[tuple[object, ...]]:
    """Rows in the order of STANDING_COLUMNS, up to the two that depend on names."""
    moved = rules.movements(board, lines, places_before.get(board, {}))
    by_wins = rules.places_by(Sort.WINS, enumerate((line.wins for line in lines), 1))
    by_movement = rules.places_by(Sort.MOVEMENT, enumerate(moved, 1))
    name = str(board)
    for index, line in enumerate(lines):
        forecast = ahead[line.gladiator] if board == Board.OVERALL else None
        coming = (str(forecast.next), forecast.detail) if forecast else ("", None)
        values = *line[:6], str(line.weight_class), *line[7:]
        yield name, index + 1, *values, moved[index], by_wins[index], by_movement[index], *coming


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
        self.rows: list[tuple[object, ...]] = []

        withdrawn = self._withdrawn()
        names, player_names = _names([each.id for each in withdrawn])
        places, ahead = _places_now(), forecasts(league)
        for board, lines in rules.scoreboards(league, withdrawn, hour.when.month):
            named = player_names if board == Board.PLAYERS else names
            keys = [named[rules.subject(board, line.gladiator, line.owner)] for line in lines]
            by_name = rules.places_by(Sort.NAME, enumerate(keys, 1))
            rows = zip(standing_rows(board, lines, places, ahead), keys, by_name, strict=True)
            self.rows += [(*row, key, place) for row, key, place in rows]
            if board == Board.MONTH and lines:
                self.month_leader = lines[0]

    def save(self) -> None:
        Standing.objects.all().delete()
        insert_rows(Standing, STANDING_COLUMNS, self.rows)
        HourBoard.objects.create(hour=self.hour, lines=self.top)
        for weight_class, data in self.outlooks.items():
            save_title(weight_class, outlook=data)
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


def _places_now() -> Places:
    places: dict[str, dict[int, int]] = defaultdict(dict)
    for board, gladiator, owner, place in Standing.objects.values_list("board", "gladiator", "owner", "place").iterator(
        5000
    ):
        places[board][rules.subject(board, gladiator, owner)] = place
    return places
