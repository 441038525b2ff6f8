"""Exports the arena's gladiators and hours as JSON Lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from arena_site.hourly.models import Order
from combat.models import Battle, Hour, Record
from combat.rules.plans import Plan
from gladiators.models import Gladiator
from titles.persistence import load_entrants, load_titles
from titles.rules.eligibility import Entrant, Titles, class_of, luck_of

_GLADIATORS_AT_ONCE = 100
_HOURS_AT_ONCE = 50


def history_records() -> Iterator[dict[str, Any]]:
    """Yields every record. It reads in batches, so call it inside `snapshot()` to make them agree with each other."""
    yield from _gladiators()
    yield from _hours()


def utc_text(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def gladiator_data(gladiator: Gladiator, entrant: Entrant, titles: Titles) -> dict[str, Any]:
    career = entrant.career
    return {
        "id": gladiator.pk,
        "owner": f"house-{gladiator.pk}" if gladiator.is_house else f"player-{gladiator.owner_id}",
        "house": gladiator.is_house,
        "build": gladiator.build.to_data(),
        "wins": career.wins,
        "losses": career.losses,
        "draws": career.draws,
        "class": class_of(entrant, titles).value,
        "luck": luck_of(entrant, titles),
        "belts": [belt.value for belt in entrant.belts],
        "rating": career.rating,
        "withdrawn": gladiator.record.is_withdrawn,
        "prey": gladiator.record.prey or [],
        "heir_of": gladiator.heir_of_id,
    }


def _gladiators() -> Iterator[dict[str, Any]]:
    titles, last = load_titles(), 0
    while records := list(
        Record.objects.filter(entry__gt=last).select_related("gladiator").order_by("entry")[:_GLADIATORS_AT_ONCE]
    ):
        same_records = Record.objects.filter(entry__range=(last + 1, records[-1].entry)).order_by("entry")
        for record, entrant in zip(records, list(load_entrants(same_records)), strict=True):
            yield {"record": "gladiator", **gladiator_data(record.gladiator, entrant, titles)}
        last = records[-1].entry


def _hours() -> Iterator[dict[str, Any]]:
    last = 0
    while hours := list(Hour.objects.filter(finished=True, number__gt=last).order_by("number")[:_HOURS_AT_ONCE]):
        span = last + 1, hours[-1].number
        orders, battles = defaultdict(list), defaultdict(list)
        for order in Order.objects.carried_out().filter(hour__number__range=span):
            orders[order.hour_id].append({"gladiator": order.gladiator_id, "order": order.instruction})
        rows = Battle.objects.filter(hour__number__range=span).order_by("hour", "slot")
        columns = "hour", "id", "kind", "weight_class", "first", "second", "first_luck", "second_luck"
        for row in rows.values(*columns, "seed", "outcome", "plans"):
            battles[row["hour"]].append(_battle_data(row))
        for hour in hours:
            yield {
                "record": "hour",
                "number": hour.number,
                "starts_at": utc_text(hour.starts_at),
                "rules_version": hour.rules_version,
                "battles_per_hour": hour.battles_per_hour,
                "fight_night": hour.fight_night,
                "cut_short": hour.cut_short,
                "house_plays": hour.house_plays,
                "orders": orders[hour.number],
                "battles": battles[hour.number],
            }
        last = hours[-1].number


def _battle_data(row: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "id": row["id"],
        "kind": row["kind"],
        "class": row["weight_class"] or None,
        "first": row["first"],
        "second": row["second"],
        "luck": [row["first_luck"], row["second_luck"]],
        "seed": row["seed"],
        "outcome": row["outcome"],
        # PostgreSQL reorders the keys of stored JSON.
        "plans": row["plans"] and [Plan.from_data(plan).to_data() for plan in row["plans"]],
    }
