"""Template tags for classes, titles and belts."""

from datetime import datetime

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from combat.rules.versions import Rules
from gladiators.models import Gladiator
from titles.championships import Championship
from titles.rules.class_progress import race_of
from titles.rules.classes import WeightClass
from titles.rules.eligibility import BOXES
from titles.schedule import Schedule

register = template.Library()


@register.filter
def class_name(weight_class: str) -> str:
    return WeightClass(weight_class).label


@register.filter
def numbered_class_name(weight_class: WeightClass) -> str:
    return _("Class %(number)s: %(name)s") % {"number": weight_class.tier, "name": weight_class.label}


@register.filter
def champion_label(weight_class: str) -> str:
    return _("%(name)s champion") % {"name": class_name(weight_class)}


@register.filter
def belt_label(weight_class: str) -> str:
    return _("%(name)s belt") % {"name": class_name(weight_class)}


@register.filter
def wins(number: int) -> str:
    return ngettext("%(number)s win", "%(number)s wins", number) % {"number": intcomma(number)}


@register.filter
def hours(number: int) -> str:
    return ngettext("%(number)s hour", "%(number)s hours", number) % {"number": intcomma(number)}


@register.inclusion_tag("titles/partials/class_badge.html")
def class_badge(weight_class: str, champion: bool, brief: bool = False) -> dict[str, object]:
    """Shows a gladiator's class, in gold for the champion. A `brief` badge has the class's name alone."""
    shown = WeightClass(weight_class)
    if brief:
        text = shown.label
    elif champion:
        text = champion_label(shown)
    else:
        text = numbered_class_name(shown)
    return {"text": text, "champion": champion}


@register.inclusion_tag("titles/partials/belt.html")
def belt(weight_class: WeightClass, earned: bool | None = None) -> dict[str, object]:
    """Shows a class's belt. It is only decoration, unless `earned` says whether a gladiator has it."""
    return {"weight_class": weight_class, "picture": f"belts/{weight_class}.svg", "earned": earned}


@register.inclusion_tag("titles/partials/boxes.html")
def boxes(ticked: int) -> dict[str, object]:
    label = _("%(wins)s of %(needed)s title wins toward the belt") % {"wins": ticked, "needed": BOXES}
    return {"label": label, "boxes": [box < ticked for box in range(BOXES)]}


@register.filter
def title_fight_at(schedule: Schedule, weight_class: str) -> datetime:
    return schedule.title_fight_at(WeightClass(weight_class))


@register.filter
def start_of(schedule: Schedule, hour: int) -> datetime:
    return schedule.start_of(hour)


@register.filter
def stakes_for(championship: Championship, gladiator: Gladiator) -> str:
    return championship.prize_for(gladiator).sentence


@register.inclusion_tag("titles/partials/race.html")
def race(gladiator: Gladiator, weight_class: str, is_champion: bool, rules: Rules) -> dict[str, object]:
    """Shows a gladiator's progress in its class. Load its record and honors with it, or each costs a query."""
    stalls = gladiator.honors.stalls if hasattr(gladiator, "honors") else 0
    return {
        "race": race_of(gladiator.record.career, WeightClass(weight_class), is_champion, stalls, rules),
        "may_stand_aside": gladiator.is_house and rules.house_stands_aside,
    }
