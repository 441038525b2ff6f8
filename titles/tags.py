"""How classes and their prizes are shown, wherever they appear."""

from django import template

from titles.rules.classes import WeightClass
from titles.rules.standing import BOXES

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
