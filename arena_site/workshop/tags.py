"""Template tags for the builder, which show an opponent's numbers beside its fields and hide the locked ones."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.formats import number_format

from arena_site.workshop.opponent_queries import Opponent
from combat.rules.advice import barrage
from combat.rules.mechanics import ROUNDS
from gladiators.rules.build import ARMOR_TRAIT, DODGE_TRAIT

register = template.Library()

_DEFENSES = {kind.value: key for kind, key in (*DODGE_TRAIT.items(), *ARMOR_TRAIT.items())}


@register.filter
def rounds(count: float | None) -> str:
    return f">{ROUNDS}" if count is None else number_format(f"{count:.1f}")


@register.simple_tag
def kinds_and_defenses() -> list[tuple[str, str]]:
    return list(_DEFENSES.items())


@register.inclusion_tag("workshop/partials/their_defense.html")
def their_defense(opponents: Sequence[Opponent], kind: str) -> dict[str, Any]:
    """Shows each opponent's defense against an attack of this class or type."""
    levels = [(each, each.build.level(_DEFENSES[kind])) for each in opponents]
    return {"levels": levels, "is_a_dodge": kind in DODGE_TRAIT}


@register.inclusion_tag("workshop/partials/their_attacks.html")
def their_attacks(opponents: Sequence[Opponent], defense: str) -> dict[str, Any]:
    faced = opponents if defense in _DEFENSES.values() else ()
    return {"faced": faced, "thrown": [(each, found) for each in faced if (found := barrage(each.build, defense))]}


@register.simple_tag(takes_context=True)
def hidden_if_locked(context: template.Context, *parts: str) -> str:
    """A locked field is still sent, so that the form is whole."""
    return "hidden" if context["purpose"].locked.issuperset(parts) else ""
