"""Template tags that show a gauntlet's gifts and marks."""

from collections.abc import Sequence

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from arena_site.gauntlet.rules import wording
from arena_site.gauntlet.rules.gifts import Gift
from arena_site.gauntlet.rules.scores import results_of
from arena_site.gauntlet.rules.tracks import Fight
from combat.rules.events import Result

register = template.Library()

_SUMMARY = gettext_noop("Won %(wins)s, lost %(losses)s, drew %(draws)s")


@register.filter
def gift_name(gift: Gift) -> str:
    return wording.name_of(gift)


@register.simple_tag
def gift_picture(gift: Gift) -> SafeString:
    """A gift that has a type takes that type's color."""
    picture = '<svg class="gift-picture {}" viewBox="0 0 48 48" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(picture, gift.kind[1] if gift.kind else "", static("gifts.svg"), gift.key)


@register.simple_tag
def run_marks(fights: Sequence[Fight]) -> SafeString:
    """Draws ten marks, of which these fights fill the first."""
    results = results_of(fights)
    signs = {
        Result.WIN: pgettext("short for a win", "W"),
        Result.LOSS: pgettext("short for a loss", "L"),
        Result.DRAW: pgettext("short for a draw", "D"),
        None: "",
    }
    counts = {
        "wins": results.count(Result.WIN),
        "losses": results.count(Result.LOSS),
        "draws": results.count(Result.DRAW),
    }
    marks = format_html_join("", '<i class="{}">{}</i>', ((each or "to-come", signs[each]) for each in results))
    return format_html('<span class="marks" role="img" aria-label="{}">{}</span>', _(_SUMMARY) % counts, marks)
