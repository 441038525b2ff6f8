"""The part of a gladiator's page that comes from its battles: the list, its opponents and its rating."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import QueryDict

from arena_site.common import params
from arena_site.common.paging import NumberedPage, Page, newest_first, page_numbered
from arena_site.gladiator_pages.head_to_head import OPPONENTS_SHOWN, HeadToHead, opponents_by_id, records_by_opponent
from combat.chart_geometry import polyline
from combat.models import Appearance, Battle
from combat.rules.events import Result
from combat.rules.meetings import MOST_MEETINGS, Kind
from gladiators.models import Gladiator

_BATTLES_A_PAGE = 10
_OPPONENTS_A_PAGE = 50
_CHARTED_BATTLES = 100


class PastQuery(params.QueryForm):
    result = params.Choice(list(Result))
    kind = params.Choice(list(Kind))
    opponent = params.Number()
    rivals = params.Choice(["all"])
    rivals_page = params.Number(highest=10**7, initial=1)


@dataclass(frozen=True, slots=True)
class Filters:
    result: str
    kind: str
    opponent: int | None

    def __bool__(self) -> bool:
        return bool(self.result or self.kind or self.opponent)


@dataclass(frozen=True, slots=True)
class RatingChart:
    line: str
    low: float
    high: float
    battles: int


@dataclass(frozen=True, slots=True)
class PastBattles:
    page: Page[Appearance]
    filters: Filters
    filtered_opponent: Gladiator | None
    chart: RatingChart | None
    mentioned: dict[int, Gladiator]
    rivals: list[HeadToHead]
    has_more_rivals: bool
    """Whether it has met more opponents than the few that the page opens with."""
    next_rivals_page: int | None
    most_meetings: int = MOST_MEETINGS


def past_battles(gladiator: Gladiator, query: QueryDict, mentioned: Sequence[int | None]) -> PastBattles:
    """Other gladiators that the page mentions are loaded with its past opponents, to spare a query."""
    asked = PastQuery.read(query)
    filters = Filters(asked["result"], asked["kind"], asked["opponent"])
    size = _OPPONENTS_A_PAGE if asked["rivals"] else OPPONENTS_SHOWN
    rivals: NumberedPage[Any] = page_numbered(records_by_opponent(gladiator, "-meetings"), asked["rivals_page"], size)
    opponents = opponents_by_id([*mentioned, filters.opponent, *(row["opponent"] for row in rivals.rows)])
    opponent = opponents.get(filters.opponent or 0)
    return PastBattles(
        page=newest_first(_appearances(gladiator, filters), query, "battle_id", _BATTLES_A_PAGE),
        filters=filters,
        filtered_opponent=opponent if opponent and opponent.is_entered else None,
        chart=_rating_chart(gladiator),
        mentioned={pk: opponents[pk] for pk in mentioned if pk},
        rivals=[HeadToHead.of(row, opponents) for row in rivals.rows],
        has_more_rivals=rivals.has_more and not asked["rivals"],
        next_rivals_page=rivals.number + 1 if rivals.has_more and asked["rivals"] else None,
    )


def _appearances(gladiator: Gladiator, filters: Filters) -> QuerySet[Appearance]:
    wanted = {"result": filters.result, "battle__kind": filters.kind, "opponent": filters.opponent}
    rows = gladiator.appearances.filter(**{name: value for name, value in wanted.items() if value})
    # The next two filters change no result. They lead the database past the rest of a long career.
    if filters.kind in (Kind.TITLE, Kind.DISPUTE):
        bouts = Battle.objects.filter(kind=filters.kind).values("pk")
        rows = rows.filter(battle__in=bouts.filter(first=gladiator).union(bouts.filter(second=gladiator), all=True))
    if filters.opponent:
        rows = rows.filter(battle__in=gladiator.appearances.filter(opponent=filters.opponent).values("battle"))
    return rows.select_related("battle", "opponent__owner").defer("battle__log", "opponent__build_data")


def _rating_chart(gladiator: Gladiator) -> RatingChart | None:
    rows = list(gladiator.appearances.order_by("-battle_id").values_list("rating_before", "rating")[:_CHARTED_BATTLES])
    if not rows:
        return None
    ratings = [rows[-1][0], *(after for _, after in reversed(rows))]
    low, high = min(ratings), max(ratings)
    return RatingChart(polyline(enumerate(ratings), len(rows), low, high), low, high, len(rows))
