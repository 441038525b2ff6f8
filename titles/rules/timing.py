"""When a class may fight for its title."""

from combat.rules.career import When
from combat.rules.meetings import Kind
from combat.rules.versions import Rules
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.division import Pairing


def hours_to_main_event(weight_class: WeightClass, hour: int, rules: Rules) -> int:
    """Counts the hours from this game hour to the first in which the class may have a title fight."""
    return (CLASSES.index(weight_class) - hour) % len(CLASSES) if rules.main_events else 0


def hours_to_title_fight(weight_class: WeightClass, hour: int, rules: Rules, dispute_first: bool) -> int:
    """A class has one bout an hour, so a dispute in its own hour puts its title fight off to its next."""
    return dispute_first + hours_to_main_event(weight_class, hour + dispute_first, rules)


def waits(bout: Pairing, when: When, rules: Rules) -> bool:
    """Whether a bout that is due must wait for another hour. A dispute never does."""
    assert bout.weight_class
    if bout.kind is not Kind.TITLE:
        return False
    return (
        not when.is_fight_night if rules.fight_nights else hours_to_main_event(bout.weight_class, when.hour, rules) > 0
    )
