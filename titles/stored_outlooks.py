"""A class's outlook as it is stored. The hour works it out once, so pages need not load every contender."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from combat.rules.meetings import Kind
from combat.rules.plan_odds import billed_odds
from combat.rules.versions import VERSION_1, Rules
from gladiators.models import Gladiator
from titles.rules.classes import WeightClass
from titles.rules.division import Pairing
from titles.rules.outlook import PASSED_OVER, Outlook, Prospect

Stored = dict[str, Any]

SCHEMA = 4
"""Raise it when an outlook gains a key, and list the key below."""
_FIRST_SCHEMA_WITH = {
    **dict.fromkeys(("bout", "no_bout", "contenders", "contender_count", "hopefuls"), 1),
    **dict.fromkeys(("rules_version", "champion", "seat", "to_face", "named_challenger", "in_line", "passed_over"), 2),
    "offer": 3,
    "schema": 4,
}


def outlooks_data(
    outlooks: Mapping[WeightClass, Outlook], luck_of: Callable[[int], int], rules: Rules
) -> dict[WeightClass, Stored]:
    bouts = [each.bout for each in outlooks.values() if isinstance(each.bout, Pairing)]
    fighters = Gladiator.objects.in_bulk([pk for bout in bouts for pk in (bout.first, bout.second)])
    return {weight_class: _data(outlook, fighters, luck_of, rules) for weight_class, outlook in outlooks.items()}


def bout_chances(fighters: Sequence[Gladiator], luck: Sequence[int], kind: Kind, rules: Rules) -> list[float]:
    odds = billed_odds(fighters[0].build, fighters[1].build, (luck[0], luck[1]), kind, rules)
    return [odds.first, odds.second]


def in_schema(stored: Stored, schema: int) -> Stored:
    """Cuts an outlook down to the keys that an earlier schema had, so that the audit can compare it."""
    return {key: value for key, value in stored.items() if _FIRST_SCHEMA_WITH[key] <= schema}


def schema_of(stored: Stored) -> int:
    """The number of the schema that an outlook was stored in. The first three had no number, and their keys tell."""
    return int(stored.get("schema") or max((_FIRST_SCHEMA_WITH.get(key, 1) for key in stored), default=1))


def with_current_keys(stored: Stored) -> Stored:
    """Fills in what the first schema lacks, since an upgraded arena keeps its outlooks until its next hour closes."""
    if schema_of(stored) > 1:
        return stored
    bout = stored["bout"]
    seat = bout["fighters"][1] if bout and bout["kind"] == Kind.TITLE else None
    return stored | {
        "rules_version": VERSION_1.number,
        "champion": None,
        "seat": seat,
        "to_face": None,
        "in_line": [row for row in stored["contenders"] if row[1] not in PASSED_OVER],
        "passed_over": [row[:2] for row in stored["contenders"] if row[1] in PASSED_OVER],
    }


def _data(outlook: Outlook, fighters: Mapping[int, Gladiator], luck_of: Callable[[int], int], rules: Rules) -> Stored:
    data: Stored = {
        "schema": SCHEMA,
        "rules_version": rules.number,
        "bout": None,
        "no_bout": None,
        "contenders": _rows(outlook.contenders),
        "contender_count": outlook.contender_count,
        "hopefuls": list(outlook.hopefuls),
        "champion": outlook.champion,
        "seat": outlook.seat,
        "to_face": outlook.to_face,
        "named_challenger": outlook.named_challenger,
        "in_line": _rows(outlook.in_line),
        "passed_over": [[gladiator, prospect.value] for gladiator, prospect in outlook.passed_over],
        "offer": _offer(outlook, luck_of),
    }
    bout = outlook.bout
    if not isinstance(bout, Pairing):
        return data | {"no_bout": bout.value}
    ids = [bout.first, bout.second]
    luck = [luck_of(pk) for pk in ids]
    chances = bout_chances([fighters[pk] for pk in ids], luck, bout.kind, rules)
    return data | {"bout": {"kind": bout.kind.value, "fighters": ids, "luck": luck, "chances": chances}}


def _offer(outlook: Outlook, luck_of: Callable[[int], int]) -> Stored | None:
    """Stores the title shot that some owners may take or decline."""
    if outlook.champion is None or not outlook.offered_a_shot:
        return None
    return {"champion": outlook.champion, "luck": luck_of(outlook.champion), "to": list(outlook.offered_a_shot)}


def _rows(contenders: Sequence[tuple[int, Prospect, bool]]) -> list[list[object]]:
    return [[gladiator, prospect.value, held] for gladiator, prospect, held in contenders]
