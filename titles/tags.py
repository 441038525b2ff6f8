"""How classes and their prizes are shown, wherever they appear."""

from datetime import datetime

from django import template

from combat.rules.versions import Rules
from gladiators.models import Gladiator
from gladiators.tags import linked_name
from titles.championships import Championship
from titles.rules.classes import WeightClass
from titles.rules.race import race_of
from titles.rules.standing import BOXES
from titles.schedule import Schedule

register = template.Library()


@register.filter
def class_name(weight_class: str, champion: bool = False) -> str:
    """As "Mars" or "Mars champion"."""
    return WeightClass(weight_class).label + (" champion" if champion else "")


@register.inclusion_tag("titles/partials/class_badge.html")
def class_badge(weight_class: str, champion: bool, brief: bool = False) -> dict[str, object]:
    """`brief` leaves it to the gold to say that this is the champion."""
    return {"text": class_name(weight_class, champion and not brief), "champion": champion}


@register.inclusion_tag("titles/partials/belt.html")
def belt(weight_class: WeightClass, earned: bool | None = None) -> dict[str, object]:
    """A decoration, unless told whether a gladiator has earned it."""
    return {"weight_class": weight_class, "picture": f"belts/{weight_class}.svg", "earned": earned}


@register.inclusion_tag("titles/partials/boxes.html")
def boxes(ticked: int) -> dict[str, object]:
    return {"ticked": ticked, "boxes": [box < ticked for box in range(BOXES)]}


@register.simple_tag
def opponent_words(gladiator: Gladiator | None, is_champion: bool) -> str:
    """For the one that a contender would have to face for the title."""
    if is_champion:
        return "the champion"
    return linked_name(gladiator) if gladiator else "the one it would have to face"


@register.filter
def title_fight_at(schedule: Schedule, weight_class: str) -> datetime:
    return schedule.title_fight_at(WeightClass(weight_class))


@register.filter
def start_of(schedule: Schedule, hour: int) -> datetime:
    return schedule.start_of(hour)


@register.filter
def prize_for(championship: Championship, gladiator: Gladiator) -> str:
    return championship.prize_for(gladiator).value


@register.inclusion_tag("titles/partials/race.html")
def race(gladiator: Gladiator, weight_class: str, is_champion: bool, rules: Rules) -> dict[str, object]:
    """Load its record and honors with it."""
    stalls = gladiator.honors.stalls if hasattr(gladiator, "honors") else 0
    return {
        "race": race_of(gladiator.record.career, WeightClass(weight_class), is_champion, stalls, rules),
        "may_stand_aside": gladiator.is_house and rules.house_stands_aside,
    }
