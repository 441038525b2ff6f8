"""A gladiator's record against each opponent."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Least

from combat.models import Appearance
from combat.rules.events import Result
from gladiators.models import Gladiator

OPPONENTS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class HeadToHead:
    opponent: Gladiator
    meetings: int
    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, row: Mapping[str, Any], opponents: Mapping[int, Gladiator]) -> "HeadToHead":
        """Takes a row of `records_by_opponent`."""
        return cls(opponents[row["opponent"]], row["meetings"], row["win"], row["loss"], row["draw"])


def records_by_opponent(gladiator: Gladiator, order: str) -> QuerySet[Appearance, Any]:
    counts = {result.value: Count("result", filter=Q(result=result)) for result in Result}
    rows = gladiator.appearances.values("opponent").annotate(meetings=Count("*"), **counts)
    return rows.order_by(order, "opponent_id")


def closest_rivalry(gladiator: Gladiator) -> Any:
    """Returns the row with the most wins for whichever side has fewer, or None if it has met nobody twice."""
    rows: QuerySet[Any, Any] = records_by_opponent(gladiator, "-meetings")
    return rows.filter(meetings__gt=1).order_by(Least("win", "loss").desc(), "-meetings", "opponent_id").first()


def opponents_by_id(ids: Iterable[int | None]) -> dict[int, Gladiator]:
    return Gladiator.objects.select_related("owner").in_bulk([pk for pk in ids if pk])
