"""Each class's championship, loaded for a page from the outlook that the last hour stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gladiators.models import Gladiator
from titles.models import Reign, Title
from titles.rules import standing
from titles.rules.classes import FROM_THE_TOP, WeightClass
from titles.rules.division import NoBout
from titles.rules.outlook import fights_left, wins_needed


@dataclass(slots=True)
class Championship:
    weight_class: WeightClass
    reign: Reign | None
    luck: int = 0
    no_bout: str | None = NoBout.NO_CONTENDER
    bout_kind: str = ""
    corners: list[dict[str, Any]] = field(default_factory=list)
    contender_count: int = 0
    contenders: list[dict[str, Any]] = field(default_factory=list)
    hopefuls: list[dict[str, Any]] = field(default_factory=list)


def championships(classes: Sequence[WeightClass] = FROM_THE_TOP, in_full: bool = False) -> list[Championship]:
    """`in_full` adds the contenders and those on the road to contending."""
    reigns = (
        Reign.objects.current()
        .filter(weight_class__in=classes)
        .select_related("gladiator__record", "gladiator__honors")
    )
    by_class = {reign.weight_class: reign for reign in reigns}
    outlooks = {title.pk: title.outlook for title in Title.objects.filter(pk__in=classes) if title.outlook}
    wanted = [pk for outlook in outlooks.values() for pk in _mentioned(outlook, in_full)]
    gladiators = Gladiator.objects.select_related("record").in_bulk(wanted)

    result = []
    for weight_class in classes:
        championship = Championship(weight_class, by_class.get(weight_class))
        if reign := championship.reign:
            champion = standing.Entrant(reign.gladiator_id, None, belts=reign.gladiator.honors.belt_classes)
            championship.luck = standing.luck_of(champion, {weight_class: standing.Title(reign.state)})
        if outlook := outlooks.get(weight_class):
            _add_bout(championship, outlook, gladiators)
            if in_full:
                _add_field(championship, outlook, gladiators)
        result.append(championship)
    return result


def _mentioned(outlook: dict[str, Any], in_full: bool) -> list[int]:
    others = [row[0] for row in outlook["contenders"]] + outlook["hopefuls"] if in_full else []
    return [*(outlook["bout"]["fighters"] if outlook["bout"] else []), *others]


def _add_bout(championship: Championship, outlook: dict[str, Any], gladiators: dict[int, Gladiator]) -> None:
    championship.no_bout, championship.contender_count = outlook["no_bout"], outlook["contender_count"]
    if bout := outlook["bout"]:
        championship.bout_kind = bout["kind"]
        championship.corners = [
            {"gladiator": gladiators[pk], "luck": luck, "chance": chance}
            for pk, luck, chance in zip(bout["fighters"], bout["luck"], bout["chances"], strict=True)
        ]


def _add_field(championship: Championship, outlook: dict[str, Any], gladiators: dict[int, Gladiator]) -> None:
    championship.contenders = [
        {"gladiator": gladiators[pk], "prospect": prospect, "held": held}
        for pk, prospect, held in outlook["contenders"]
    ]
    for pk in outlook["hopefuls"]:
        career = gladiators[pk].record.career
        needs, left = (
            wins_needed(championship.weight_class, career.wins),
            fights_left(championship.weight_class, career.fights),
        )
        championship.hopefuls.append({"gladiator": gladiators[pk], "needs": needs, "left": left})
