"""The most belts, the longest reigns and streaks, and the biggest upsets."""

from typing import TypeVar

from django.db.models import Case, Model, Q, QuerySet, Subquery, When

from arena_site.common.responses import lazily
from combat.models import Battle, Hour, Record
from combat.rules.analysis import UPSET_CHANCE
from combat.rules.events import Outcome
from titles.models import Honors, Reign

Row = TypeVar("Row", bound=Model)
_HALL_PLACES = 10
_OF_A_PLAYER = Q(gladiator__owner__isnull=False)
_IS_OF_THE_HOUSE = Case(When(_OF_A_PLAYER, then=0), default=1)
_WON_BY_A_PLAYER = Q(outcome=Outcome.FIRST, first__owner__isnull=False) | Q(
    outcome=Outcome.SECOND, second__owner__isnull=False
)


def best_of_all_time() -> dict[str, object]:
    upsets = Battle.objects.for_listing().filter(winner_chance__lt=UPSET_CHANCE).order_by("winner_chance", "id")
    belts = Honors.objects.filter(belt_count__gt=0)
    streaks = _named(Record.objects.filter(best_streak__gt=1)).order_by("-best_streak", "entry")
    return {
        "belts": _named(belts).order_by(_IS_OF_THE_HOUSE, "-belt_count", "-belt_luck", "gladiator_id")[:_HALL_PLACES],
        "reigns": lazily(_longest_reigns),
        "streaks": lazily(lambda: _players_first(streaks, _OF_A_PLAYER)),
        "upsets": lazily(lambda: _players_first(upsets, _WON_BY_A_PLAYER)),
    }


def _longest_reigns() -> list[Reign]:
    now = Hour.objects.order_by("-number").values("elapsed")[:1]
    current = list(_named(Reign.objects.current()).annotate(now=Subquery(now)).order_by("weight_class"))
    for reign in current:
        reign.hours = reign.now - reign.began
    ended = _players_first(_named(Reign.objects.filter(hours__gt=0)).order_by("-hours", "id"), _OF_A_PLAYER)
    return sorted([*current, *ended], key=lambda reign: (reign.gladiator.is_house, -reign.hours))[:_HALL_PLACES]


def _players_first(ranked: QuerySet[Row], of_a_player: Q) -> list[Row]:
    """Lists players' rows and then the house's. Two queries let each be read from the top of an index."""
    rows = list(ranked.filter(of_a_player)[:_HALL_PLACES])
    return rows + list(ranked.exclude(of_a_player)[: _HALL_PLACES - len(rows)])


def _named(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.select_related("gladiator__owner").defer("gladiator__build_data")
