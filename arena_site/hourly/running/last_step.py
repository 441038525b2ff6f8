"""The last step of an hour: the scoreboards, and what lies ahead of each gladiator and each title."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Q, QuerySet

from arena_site.common.text import searchable
from arena_site.hourly.models import HourBoard, MonthWinner, Standing
from arena_site.hourly.rules import scoreboards
from arena_site.hourly.rules.forecast import forecasts
from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.rules.scoreboards import KEPT_PLACES, Board, ScoreboardRow, Subject
from arena_site.hourly.standing_queries import Columns, line_name, standing_columns
from combat.hour_terms import Terms, terms_after
from combat.models import Hour, Record
from combat.rules.career import OPENING_FIGHTS
from titles.persistence import load_entrants, save_outlooks
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.outlook import outlook
from titles.stored_outlooks import outlooks_data


def look_ahead(roster: Roster, hour: Hour, next_terms: Terms) -> None:
    """Ranks the roster as the hour after this one will, barring orders, and puts it under that hour's terms."""
    roster.move_to(next_terms.when_after(hour), next_terms.rules)
    roster.take_ranks()


def top_lines(roster: Roster) -> list[list[object]]:
    return [
        [line.gladiator, line.wins, line.losses, line.draws, round(line.rating, 3), line.weight_class, line.champion]
        for line in scoreboards.overall_lines(roster, KEPT_PLACES)
    ]


def title_outlooks(roster: Roster) -> dict[WeightClass, dict[str, Any]]:
    members = defaultdict(list)
    for gladiator in roster.ranking:
        members[roster.class_of(gladiator)].append(roster.entrants[gladiator])
    pictures = {each: outlook(roster.division(each), members[each]) for each in CLASSES}
    return outlooks_data(pictures, roster.luck_of, roster.rules)


def month_winner_row(month: int, gladiator: int, wins: int, losses: int, draws: int) -> MonthWinner:
    return MonthWinner(month=month, gladiator_id=gladiator, wins=wins, losses=losses, draws=draws)


class Closing:
    """An hour's last step. It works everything out first, so that the transaction that saves it is short."""

    def __init__(self, hour: Hour, roster: Roster, orders_before: dict[str, list[int]] | None = None) -> None:
        """Movements are counted from the stored boards, unless `orders_before` is given."""
        self.hour = hour
        self.next_terms = terms_after(hour)
        look_ahead(roster, hour, self.next_terms)
        self.top = top_lines(roster)
        self.outlooks = title_outlooks(roster)
        self.month_leader: ScoreboardRow | None = None
        self.boards: list[Columns] = []

        if orders_before is None:
            orders_before = Standing.objects.subjects_by_board()
        withdrawn = self._withdrawn()
        names, ahead = _names(withdrawn), forecasts(roster, self.next_terms.battles_per_hour)
        for board, lines in scoreboards.scoreboards(roster, list(load_entrants(withdrawn)), hour.when.month):
            before = orders_before.get(board, [])
            self.boards.append(standing_columns(board, lines, before, ahead, names[scoreboards.subject_of(board)]))
            if board == Board.MONTH and lines:
                self.month_leader = lines[0]

    def save(self) -> None:
        self.hour.next_rules_version = self.next_terms.rules.number
        self.hour.next_battles_per_hour = self.next_terms.battles_per_hour
        self.hour.next_night_setting = self.next_terms.night_setting
        self.hour.save(update_fields=["next_rules_version", "next_battles_per_hour", "next_night_setting"])
        Standing.objects.replace_all(self.boards)
        HourBoard.objects.create(hour=self.hour, lines=self.top)
        save_outlooks(self.outlooks)
        if leader := self.month_leader:
            month_winner_row(self.hour.when.month, leader.gladiator, leader.wins, leader.losses, leader.draws).save()

    def _withdrawn(self) -> QuerySet[Record]:
        gone = Record.objects.exclude(withdrawn_in=None)
        finished = gone.alias(fights=F("wins") + F("losses")).filter(fights__gte=OPENING_FIGHTS)
        best_openings = finished.order_by("-opening_wins", "pk").values("pk")[:KEPT_PLACES]
        return gone.filter(Q(month=self.hour.when.month) | Q(pk__in=best_openings))


def _names(withdrawn: QuerySet[Record]) -> dict[Subject, dict[int, str]]:
    """Loads the names of gladiators and of their owners, folded for searching and sorting."""
    names: dict[int, str] = {}
    player_names: dict[int, str] = {}
    columns = "pk", "gladiator__name", "gladiator__owner", "gladiator__owner__username", "gladiator__owner__has_left"
    for records in Record.objects.in_arena(), withdrawn:
        for gladiator, name, owner, username, has_left in records.values_list(*columns).iterator(2000):
            if owner and owner not in player_names:
                player_names[owner] = "" if has_left else searchable(username)
            names[gladiator] = line_name(searchable(name), player_names.get(owner))
    return {Subject.GLADIATOR: names, Subject.OWNER: player_names}
