"""The names of the five classes, which are kept below `titles` because a battle's label needs them too."""

from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

_NAMES = {
    "villanova": gettext_noop("Villanova"),
    "bronson": gettext_noop("Bronson"),
    "barbarian": gettext_noop("Barbarian"),
    "olympus": gettext_noop("Olympus"),
    "mars": gettext_noop("Mars"),
}


def name_of_class(weight_class: str) -> str:
    return _(_NAMES[weight_class])
