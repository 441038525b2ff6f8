"""The five classes, which a gladiator climbs as it has more fights."""

from enum import StrEnum

from combat.rules.class_names import name_of_class

FIGHTS_A_CLASS = 10
_WINS_A_CLASS = 5


class WeightClass(StrEnum):
    VILLANOVA = "villanova"
    BRONSON = "bronson"
    BARBARIAN = "barbarian"
    OLYMPUS = "olympus"
    MARS = "mars"

    @property
    def label(self) -> str:
        return name_of_class(self)

    @property
    def tier(self) -> int:
        """The class's number, from 1 for Villanova up to 5 for Mars."""
        return CLASSES.index(self) + 1

    @property
    def fewest_fights(self) -> int:
        return 0 if self.tier == 1 else (self.tier - 1) * FIGHTS_A_CLASS + 1

    @property
    def most_fights(self) -> int | None:
        return None if self is WeightClass.MARS else self.tier * FIGHTS_A_CLASS

    @property
    def wins_to_contend(self) -> int:
        return self.tier * _WINS_A_CLASS

    @property
    def luck(self) -> int:
        return self.tier

    @property
    def next_up(self) -> "WeightClass | None":
        return None if self is WeightClass.MARS else CLASSES[self.tier]

    def outgrown_by(self, fights: int) -> bool:
        return self.most_fights is not None and fights > self.most_fights


CLASSES = tuple(WeightClass)
FROM_THE_TOP = CLASSES[::-1]


def class_by_fights(fights: int) -> WeightClass:
    return CLASSES[min(max(fights - 1, 0) // FIGHTS_A_CLASS, len(CLASSES) - 1)]
