"""Compares stored scoreboards and outlooks with the roster as it is replayed."""

from collections.abc import Iterator, Mapping

from arena_site.hourly import models
from arena_site.hourly.audit.comparing import columns, compare
from arena_site.hourly.rules import scoreboards
from arena_site.hourly.rules.forecast import forecasts
from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.running import last_step
from arena_site.hourly.standing_queries import standing_columns
from combat.hour_terms import terms_assumed_by
from combat.models import Hour
from titles.models import Title
from titles.rules.eligibility import Entrant
from titles.stored_outlooks import in_schema, schema_of


class BoardCheck:
    def __init__(self, roster: Roster, withdrawn: Mapping[int, Entrant]) -> None:
        """The roster and `withdrawn` belong to the replay, and change as it goes."""
        self.roster, self.withdrawn = roster, withdrawn
        self.subjects: dict[str, list[int]] = {}
        # Today's scoreboards come from the last hour that made any, and their movements from the one before.
        self._latest_boards = list(models.HourBoard.objects.order_by("-pk").values_list("pk", flat=True)[:2])

    def after(self, hour: Hour) -> Iterator[str]:
        board = models.HourBoard.objects.filter(hour=hour).first()
        if board is None and hour.cut_short:
            return
        yield from compare(f"The scoreboard of hour {hour.number}", board, {"lines": last_step.top_lines(self.roster)})
        following = models.HourBoard.objects.filter(hour__gt=hour).select_related("hour").defer("lines").first()
        if following is None or following.hour.when.month != hour.when.month:
            yield from self._month_winner(hour.when.month)
        if hour.number in self._latest_boards:
            boards = dict(scoreboards.scoreboards(self.roster, list(self.withdrawn.values()), hour.when.month))
            if following is None:
                yield from self._standings(boards, hour)
            self.subjects = {name: scoreboards.subjects(name, lines) for name, lines in boards.items()}

    def _month_winner(self, month: int) -> Iterator[str]:
        for leader in scoreboards.month_order([*self.roster.entrants.values(), *self.withdrawn.values()], month)[:1]:
            expected = last_step.month_winner_row(month, leader.id, *scoreboards.month_record(leader))
            stored = models.MonthWinner.objects.filter(month=month).first()
            yield from compare(f"The winner of month {month}", stored, columns(expected))

    def _standings(self, boards: dict[str, list[scoreboards.ScoreboardRow]], hour: Hour) -> Iterator[str]:
        ahead = forecasts(self.roster, terms_assumed_by(hour).battles_per_hour)
        for name, lines in boards.items():
            stored = models.Standing.objects.on_board(name)
            if stored.count() != len(lines):
                yield f"The {name} scoreboard has {stored.count()} lines, but the rules give {len(lines)}."
            wanted = standing_columns(name, lines, self.subjects.get(name, []), ahead)
            for index, found in enumerate(stored[: len(lines)].iterator(2000)):
                expected = {column: values[index] for column, values in wanted.items()}
                yield from compare(f"The {name} scoreboard, place {found.place}", found, expected)
        for weight_class, outlook in last_step.title_outlooks(self.roster).items():
            title = Title.objects.filter(pk=weight_class).first()
            if title and isinstance(title.outlook, dict):
                outlook = in_schema(outlook, max(schema_of(title.outlook), _oldest_schema(hour)))
            yield from compare(f"The {weight_class.label} title", title, {"outlook": outlook})


def _oldest_schema(hour: Hour) -> int:
    """The hour's row tells which release closed it, so an outlook that has lost keys cannot pass for an older one."""
    if hour.next_night_setting is not None:
        return 3
    return 2 if hour.next_rules_version else 1
