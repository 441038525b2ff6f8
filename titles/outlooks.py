"""The stored form of a class's outlook. The hour works it out once, so pages need not load every contender."""

from collections.abc import Callable, Mapping
from typing import Any

from combat.rules.odds import exact_odds
from gladiators.models import Gladiator
from titles.rules.classes import WeightClass
from titles.rules.division import Pairing
from titles.rules.outlook import Outlook


def outlooks_data(
    outlooks: Mapping[WeightClass, Outlook], luck_of: Callable[[int], int]
) -> dict[WeightClass, dict[str, Any]]:
    bouts = [each.bout for each in outlooks.values() if isinstance(each.bout, Pairing)]
    fighters = Gladiator.objects.in_bulk([pk for bout in bouts for pk in (bout.first, bout.second)])
    return {weight_class: _data(outlook, fighters, luck_of) for weight_class, outlook in outlooks.items()}


def _data(outlook: Outlook, fighters: Mapping[int, Gladiator], luck_of: Callable[[int], int]) -> dict[str, Any]:
    data: dict[str, Any] = {
        "bout": None,
        "no_bout": None,
        "contenders": [[gladiator, prospect.value, held] for gladiator, prospect, held in outlook.contenders],
        "contender_count": outlook.contender_count,
        "hopefuls": list(outlook.hopefuls),
    }
    bout = outlook.bout
    if not isinstance(bout, Pairing):
        return data | {"no_bout": bout.value}
    luck = luck_of(bout.first), luck_of(bout.second)
    odds = exact_odds(fighters[bout.first].build, fighters[bout.second].build, luck)
    pairing = {"kind": bout.kind.value, "fighters": [bout.first, bout.second], "luck": list(luck)}
    return data | {"bout": pairing | {"chances": [odds.first, odds.second]}}
