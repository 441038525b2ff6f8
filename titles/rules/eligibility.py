"""Where a gladiator stands: its class, its Luck, and whether it contends."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from combat.rules.career import Career
from combat.rules.versions import Rules
from titles.rules.classes import WeightClass, class_by_fights

BOXES = 3
MOST_STALLS = 3


@dataclass(frozen=True, slots=True)
class Entrant:
    """A gladiator as the roster's rules see it."""

    id: int
    owner: int | None
    career: Career = field(default_factory=Career)
    takes_title_shots: bool = True
    stalls: int = 0
    last_title_opponent: int | None = None
    belts: tuple[WeightClass, ...] = ()

    @property
    def wins(self) -> int:
        return self.career.wins


@dataclass(frozen=True, slots=True)
class Reign:
    champion: int
    began: int
    """The game hour in which the title was won."""
    title_wins: int = 1

    @property
    def boxes(self) -> int:
        return boxes_for(self.title_wins)


@dataclass(frozen=True, slots=True)
class Title:
    reign: Reign | None = None
    named_challenger: int | None = None

    @property
    def champion(self) -> int | None:
        return self.reign.champion if self.reign else None


Titles = Mapping[WeightClass, Title]


def boxes_for(title_wins: int) -> int:
    return min(title_wins, BOXES)


def class_of(entrant: Entrant, titles: Titles) -> WeightClass:
    """A champion or a named challenger stays in its title's class, however many fights it has."""
    for weight_class, title in titles.items():
        if entrant.id == title.named_challenger or (title.reign and entrant.id == title.reign.champion):
            return weight_class
    return class_by_fights(entrant.career.fights)


def luck_of(entrant: Entrant, titles: Titles) -> int:
    held = {weight_class for weight_class, title in titles.items() if title.champion == entrant.id}
    return sum(weight_class.luck for weight_class in held.union(entrant.belts))


def goes_by_form(weight_class: WeightClass, rules: Rules) -> bool:
    return rules.mars_by_form and weight_class is WeightClass.MARS


def wins_that_count(career: Career, weight_class: WeightClass, rules: Rules) -> int:
    """Returns the wins that count toward this class's title."""
    return career.form if goes_by_form(weight_class, rules) else career.wins


def contends(entrant: Entrant, weight_class: WeightClass, title: Title, rules: Rules) -> bool:
    """Whether a gladiator of this class is a contender for its title."""
    has_the_wins = wins_that_count(entrant.career, weight_class, rules) >= weight_class.wins_to_contend
    return has_the_wins and entrant.stalls < MOST_STALLS and entrant.id != title.champion


def stands_aside(entrant: Entrant, champion: Entrant | None, rules: Rules) -> bool:
    """Whether a house gladiator must leave the title alone because the house holds it."""
    return rules.house_stands_aside and entrant.owner is None and champion is not None and champion.owner is None
