"""How a gladiator is shown, wherever it appears."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from gladiators.models import Gladiator
from gladiators.rules.build import BODY_TRAITS, Build, Trait
from gladiators.rules.portrait import portrait_svg

register = template.Library()

_HOUSE_MARK = mark_safe(' <span class="tag house">House</span>')


@register.simple_tag
def who(gladiator: Gladiator) -> SafeString:
    """Its linked name, marked if it is the house's."""
    mark = _HOUSE_MARK if gladiator.is_house else ""
    return format_html(
        '<a class="name" href="{}"><bdi>{}</bdi></a>{}', gladiator.get_absolute_url(), gladiator.name, mark
    )


@register.simple_tag
def face(subject: Gladiator | Build) -> SafeString:
    """An entered gladiator's portrait is a cacheable image. A draft's is private, so it is drawn in place."""
    if isinstance(subject, Gladiator) and subject.is_entered:
        address = reverse("portrait", args=[subject.pk])
        return format_html('<img class="face" src="{}" alt="" width="120" height="120" loading="lazy">', address)
    build = subject.build if isinstance(subject, Gladiator) else subject
    return format_html('<span class="face">{}</span>', mark_safe(portrait_svg(build)))


@register.filter
def body_levels(build: Build) -> list[tuple[Trait, int]]:
    return [(trait, build.level(trait.key)) for trait in BODY_TRAITS]
