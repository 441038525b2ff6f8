"""Template helpers for fight night."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from arena_site.fight_night.rules import picks

register = template.Library()
register.filter(picks.points_if_right)


@register.filter
def points(number: int) -> str:
    return ngettext("%(number)s point", "%(number)s points", number) % {"number": intcomma(number)}


@register.filter
def isolated_names(names: list[str]) -> SafeString:
    return format_html_join(", ", "<bdi>{}</bdi>", ([name] for name in names))
