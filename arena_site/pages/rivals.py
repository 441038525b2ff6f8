"""A gladiator's record against each opponent."""

from typing import Any

from django.db.models import Count, Q, QuerySet

from combat.models import Appearance
from combat.rules.events import Result
from gladiators.models import Gladiator

RIVALS_SHOWN = 8


def head_to_head(gladiator: Gladiator, order: str) -> QuerySet[Appearance, Any]:
    counts = {result.value: Count("result", filter=Q(result=result)) for result in Result}
    rows = gladiator.appearances.values("opponent").annotate(meetings=Count("*"), **counts)
    return rows.order_by(order, "opponent_id")


def load_opponents(rows: list[dict[str, Any]]) -> None:
    """Replaces the id under each row's "opponent" with the gladiator, in one query for all."""
    opponents = Gladiator.objects.defer("sheet").in_bulk([row["opponent"] for row in rows if row["opponent"]])
    for row in rows:
        row["opponent"] = opponents.get(row["opponent"])
