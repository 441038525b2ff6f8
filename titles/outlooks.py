"""The stored form of a class's outlook. The hour works it out once, so pages need not load every contender."""

from typing import Any

from combat.rules.odds import exact_odds
from gladiators.models import Gladiator
from titles.rules.division import Pairing
from titles.rules.outlook import Outlook


def outlook_data(outlook: Outlook, luck: tuple[int, int]) -> dict[str, Any]:
    """`luck` is that of the two in the bout, if there is one."""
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
    fighters = Gladiator.objects.in_bulk([bout.first, bout.second])
    odds = exact_odds(fighters[bout.first].build, fighters[bout.second].build, luck)
    pairing = {"kind": bout.kind.value, "fighters": [bout.first, bout.second], "luck": list(luck)}
    return data | {"bout": pairing | {"chances": [odds.first, odds.second]}}
