"""Each class's championship, loaded for a page from the outlook that the last hour stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from arena_site.common.keyed import ReadableByKey
from gladiators.models import Gladiator
from gladiators.rules.build import BODY_TRAITS
from titles.models import Reign, Title
from titles.rules import standing
from titles.rules.classes import FROM_THE_TOP, WeightClass
from titles.rules.division import NoBout
from titles.rules.outlook import Prospect, fights_left, wins_needed


@dataclass(frozen=True, slots=True, eq=False)
class Corner(ReadableByKey):
    gladiator: Gladiator
    luck: int
    chance: float


@dataclass(frozen=True, slots=True, eq=False)
class Contender(ReadableByKey):
    gladiator: Gladiator
    prospect: Prospect
    held: bool


@dataclass(frozen=True, slots=True, eq=False)
class Hopeful(ReadableByKey):
    gladiator: Gladiator
    needs: int
    """Wins, to contend."""
    left: int | None
    """Fights in which to get them."""


@dataclass(slots=True)
class Championship:
    weight_class: WeightClass
    reign: Reign | None
    luck: int = 0
    no_bout: str | None = NoBout.NO_CONTENDER
    bout_kind: str = ""
    corners: list[Corner] = field(default_factory=list)
    contender_count: int = 0
    contenders: list[Contender] = field(default_factory=list)
    hopefuls: list[Hopeful] = field(default_factory=list)

    @property
    def tale_of_the_tape(self) -> list[tuple[str, list[int]]]:
        """Each measure, with its value in each corner of the next bout."""
        builds = [corner.gladiator.build for corner in self.corners]
        return [
            ("Luck dice", [corner.luck for corner in self.corners]),
            ("Shots a round", [sum(attack.speed for attack in build.attacks) for build in builds]),
            ("Best Power", [max(attack.power for attack in build.attacks) for build in builds]),
            ("Best Accuracy", [max(attack.accuracy for attack in build.attacks) for build in builds]),
            *((trait.label, [build.level(trait.key) for build in builds]) for trait in BODY_TRAITS),
        ]


def championships(classes: Sequence[WeightClass] = FROM_THE_TOP, in_full: bool = False) -> list[Championship]:
    """`in_full` adds the contenders and those on the road to contending."""
    current = Reign.objects.current().filter(weight_class__in=classes)
    current = current.select_related("gladiator__record", "gladiator__honors", "gladiator__owner")
    reigns = {reign.weight_class: reign for reign in current}
    outlooks = {
        title.pk: title.outlook if in_full else title.outlook | {"contenders": [], "hopefuls": []}
        for title in Title.objects.filter(pk__in=classes)
        if title.outlook
    }
    wanted = [pk for outlook in outlooks.values() for pk in _mentioned(outlook)]
    gladiators = Gladiator.objects.select_related("record", "owner").in_bulk(wanted)
    return [_championship(each, reigns.get(each), outlooks.get(each), gladiators) for each in classes]


def _mentioned(outlook: dict[str, Any]) -> list[int]:
    fighters = outlook["bout"]["fighters"] if outlook["bout"] else []
    return [*fighters, *(row[0] for row in outlook["contenders"]), *outlook["hopefuls"]]


def _championship(
    weight_class: WeightClass, reign: Reign | None, outlook: dict[str, Any] | None, gladiators: Mapping[int, Gladiator]
) -> Championship:
    luck = _champions_luck(reign) if reign else 0
    if outlook is None:
        return Championship(weight_class, reign, luck)
    bout = outlook["bout"]
    corners = zip(bout["fighters"], bout["luck"], bout["chances"], strict=True) if bout else ()
    return Championship(
        weight_class,
        reign,
        luck,
        no_bout=outlook["no_bout"],
        bout_kind=bout["kind"] if bout else "",
        corners=[Corner(gladiators[pk], dice, chance) for pk, dice, chance in corners],
        contender_count=outlook["contender_count"],
        contenders=[Contender(gladiators[pk], Prospect(ahead), held) for pk, ahead, held in outlook["contenders"]],
        hopefuls=[_hopeful(weight_class, gladiators[pk]) for pk in outlook["hopefuls"]],
    )


def _champions_luck(reign: Reign) -> int:
    champion = standing.Entrant(reign.gladiator_id, None, belts=reign.gladiator.honors.belt_classes)
    return standing.luck_of(champion, {reign.title_class: standing.Title(reign.state)})


def _hopeful(weight_class: WeightClass, gladiator: Gladiator) -> Hopeful:
    career = gladiator.record.career
    return Hopeful(gladiator, wins_needed(weight_class, career.wins), fights_left(weight_class, career.fights))
