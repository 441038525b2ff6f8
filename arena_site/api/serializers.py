"""Turns database rows into the API's answers."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from arena_site.accounts.models import Player
from arena_site.common.paging import NumberedPage, page_after, rows_past
from arena_site.hourly.export import gladiator_data
from arena_site.hourly.models import Standing
from combat.models import Battle, Hour, Record
from gladiators.models import Gladiator
from titles.championships import Championship
from titles.models import Reign
from titles.persistence import load_entrants, load_titles

Row = TypeVar("Row", bound=Model)
Data = dict[str, Any]


def page(
    rows: QuerySet[Row], order: str, cursor: str | None, limit: int, present: Callable[[list[Row]], list[Data]]
) -> Data:
    """A cursor is the key of the last row seen, so rows added meanwhile shift nothing."""
    shown, has_more = rows_past(rows, order, int(cursor) if cursor else None, limit)
    return {"items": present(shown), "next": str(getattr(shown[-1], order.removeprefix("-"))) if has_more else None}


def ranked_page(rows: QuerySet[Row], cursor: str | None, limit: int, present: Callable[[Row], Data]) -> Data:
    """Pages rows that are in rank order but store no rank. A cursor is the last rank seen."""
    page: NumberedPage[Row] = page_after(rows, int(cursor or 0), limit)
    items = [present(row) | {"rank": rank} for rank, row in enumerate(page.rows, page.first_place)]
    return {"items": items, "next": str(items[-1]["rank"]) if page.has_more else None}


def each(present: Callable[[Row], Data]) -> Callable[[list[Row]], list[Data]]:
    return lambda rows: [present(row) for row in rows]


def gladiators(rows: Sequence[Gladiator]) -> list[Data]:
    titles = load_titles()
    entrants = {entrant.id: entrant for entrant in load_entrants(Record.objects.filter(gladiator__in=rows))}
    return [
        gladiator_data(row, entrants[row.pk], titles)
        | {"player": public_name(row.owner), "motto": row.motto, "form": entrants[row.pk].career.form}
        for row in rows
    ]


def battle(row: Battle) -> Data:
    return _same(row, "id", "kind", "luck", "seed", "rules_version", "outcome", "rounds", "plans") | {
        "hour": row.hour_id,
        "class": row.weight_class or None,
        "championship_rounds": row.has_championship_rounds,
        "first": row.first_id,
        "second": row.second_id,
        "health": (row.first_health, row.second_health),
        "chances": (row.first_chance, row.second_chance),
    }


def hour(row: Hour) -> Data:
    return _same(
        row, "number", "starts_at", "rules_version", "cut_short", "battle_count", "battles_per_hour", "fight_night"
    )


def standing(row: Standing) -> Data:
    return _same(row, "movement", "wins", "losses", "draws", "rating", "champion") | {
        "rank": row.place,
        "gladiator": row.gladiator_id,
        "name": row.gladiator.name,
        "player": public_name(row.owner),
        "house": row.gladiator.is_house,
        "class": row.weight_class,
        "withdrawn": row.gladiator.record.is_withdrawn,
    }


def reign(row: Reign) -> Data:
    return {
        "gladiator": row.gladiator_id,
        "boxes": row.state.boxes,
        "title_wins": row.title_wins,
        "began_in_hour": row.began_in_id,
        "won_in_battle": row.won_in_id,
        "belt_won_in_battle": row.belt_won_in_id,
        "ending": row.ending or None,
        "ended_in_hour": row.ended_in_id,
        "ended_in_battle": row.last_battle_id,
    }


def title(championship: Championship) -> Data:
    corners = championship.corners
    bout = {
        "kind": championship.bout_kind,
        "fighters": [corner.gladiator.pk for corner in corners],
        "luck": [corner.luck for corner in corners],
        "chances": [corner.chance for corner in corners],
        "championship_rounds": championship.rules.championship_rounds,
        "starts_at": championship.bout_at,
    }
    return _same(championship, "no_bout", "contender_count") | {
        "class": championship.weight_class,
        "reign": championship.reign and reign(championship.reign),
        "next_bout": bout if corners else None,
        "named_challenger": championship.named_challenger and championship.named_challenger.pk,
        "contenders": [
            _same(row, "prospect", "held") | {"gladiator": row.gladiator.pk} for row in championship.contenders
        ],
    }


def _same(row: object, *names: str) -> Data:
    return {name: getattr(row, name) for name in names}


def public_name(player: Player | None) -> str | None:
    return player.username if player and not player.has_left else None
