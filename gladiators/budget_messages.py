"""What the builder says of a sheet's points: why it has no total, and what to lower when they have run out."""

from django.utils.translation import gettext as _

from gladiators.rules.build import HEALTH, TRAITS, Trait
from gladiators.rules.costs import attack_size
from gladiators.sheet import Sheet


def why_no_total(sheet: Sheet) -> str:
    """Returns what stops the points being added up, or "" if nothing does."""
    if trait := next((trait for key, trait in TRAITS.items() if key in sheet.unread), None):
        return _("Check %(trait)s.") % {"trait": trait.label}
    return _("Remove an attack.") if sheet.unread else ""


def out_of_points(sheet: Sheet) -> list[tuple[str, str]]:
    """The sentences for a + that cannot be paid for, each with the key of the level that it says to lower.

    The one to show is the first whose key is not that of the level being raised.
    """
    advice = _("There are no points left for that. Lower %(trait)s or another level first.")
    sentences = [(trait.key, advice % {"trait": trait.label}) for trait in _costliest_traits(sheet)[:2]]
    return [*sentences, ("", _("There are no points left for that."))]


def _costliest_traits(sheet: Sheet) -> list[Trait]:
    """The levels that can be lowered, by the points that they hold. Health that takes the rest has none to give."""
    build = sheet.review.build
    largest = max(build.attacks, key=attack_size, default=None)
    points = {
        trait: trait.price * (holder.level(trait.key) - sheet.twist.limit_on(trait).lowest)
        for trait in TRAITS.values()
        if (holder := largest if trait.is_of_an_attack else build)
        if not (trait is HEALTH and sheet.has_the_rest_in_health)
    }
    return sorted((trait for trait in points if points[trait] > 0), key=lambda trait: -points[trait])
