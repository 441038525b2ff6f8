"""Template helpers that belong to no one app."""

from functools import cache
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from allauth.account.adapter import get_adapter
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena_site.common.absolute_urls import absolute_url
from arena_site.common.language import known_language, language_to_share

register = template.Library()

# Every page's menu asks for the same twenty paths, and they are the same in every language.
_path_of = cache(reverse)


@register.filter
def percent(chance: float) -> str:
    """Writes a chance as a percentage. It never rounds a possibility to 0% or to 100%."""
    if 0 < chance < 0.005:
        return with_percent_sign("<1")
    return with_percent_sign(">99" if 0.995 <= chance < 1 else f"{chance * 100:.0f}")


@register.filter
def with_percent_sign(number: object) -> str:
    return _("%(number)s%%") % {"number": number}


@register.filter
def ordinal(number: int) -> str:
    """Writes a place, as plain text. Django's own gives markup in French, and writes 21st as it does 1st."""
    ending = 0 if number % 100 in (11, 12, 13) else number % 10
    patterns = {
        1: pgettext("a place that ends in 1, as 21st", "%(number)sst"),
        2: pgettext("a place that ends in 2", "%(number)snd"),
        3: pgettext("a place that ends in 3", "%(number)srd"),
    }
    pattern = patterns.get(ending) or pgettext("any other place", "%(number)sth")
    return pgettext("the first place", "1st") if number == 1 else pattern % {"number": number}


@register.filter
def rating(value: float) -> str:
    return number_format(f"{value:z.1f}").replace("-", "−")


@register.filter
def signed(value: float) -> str:
    text = rating(value)
    return text if text.startswith("−") else f"+{text}"


@register.simple_tag
def option(value: str, label: str, chosen: str) -> SafeString:
    return format_html('<option value="{}"{}>{}</option>', value, " selected" if value == chosen else "", label)


@register.simple_tag
def sends_mail() -> bool:
    return settings.ARENA_SENDS_MAIL


@register.simple_tag
def sends_push() -> bool:
    return bool(settings.ARENA_PUSH_HOSTS)


@register.simple_tag
def providers() -> dict[str, str]:
    """Maps the key of each provider that players may sign in with to its name."""
    return settings.ARENA_PROVIDERS


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Lists each language's code and its own name for itself. Django's tag would translate the names."""
    return settings.LANGUAGES


register.simple_tag(language_to_share)


@register.simple_tag
def cookie_prefix() -> str:
    return settings.ARENA_COOKIE_PREFIX


@register.simple_tag
def sign_ups() -> str:
    return settings.ARENA_SIGNUPS


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    """Whether this visitor may sign up. It can depend on their invitation, so it is not for a page that is cached."""
    return bool(get_adapter().is_open_for_signup(context["request"]))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon {0}" aria-hidden="true"><use href="{1}#{0}"/></svg>', name, static("icons.svg")
    )


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, route: str, words: str, *routes_within: str) -> SafeString:
    path, request = _path_of(route), context.get("request")
    is_here = request is not None and request.path.startswith((path, *map(_path_of, routes_within)))
    return format_html('<a href="{}" aria-current="{}">{}</a>', path, str(is_here).lower(), words)


@register.inclusion_tag("partials/cover.html")
def cover(label: str) -> dict[str, str]:
    """For a reader who hides results, a button that shows whatever near it has the class `gives-away`."""
    return {"label": label}


@register.inclusion_tag("partials/results_cover.html", takes_context=True)
def results_cover(context: template.Context, label: str) -> dict[str, object]:
    """A `cover` for what a fight night changes. Leave that out under `{% if not arena.hidden %}`.

    While the night is hidden, it links to the night, and to this page with everything shown.
    """
    return {"label": label, "arena": context.get("arena")}


@register.inclusion_tag("partials/preview.html", takes_context=True)
def link_preview(context: template.Context, page: str, *shown: object) -> dict[str, Any]:
    """Adds the picture that a chat shows for a link.

    Chats cache it by URL, so the URL changes with the page's title and with whatever else is `shown`.
    It is in the language of whoever shared the link.
    """
    request = context["request"]
    url, language = absolute_url(request, page), known_language(request.GET.get("lang")) or language_to_share()
    words = "\n".join(map(str, (context.get("title"), *shown)))
    asked = {"lang": language} if language else {}
    picture = urlencode({"v": f"{crc32(words.encode()):x}", **asked})
    return {"page_url": f"{url}?{urlencode(asked)}".removesuffix("?"), "picture": f"{url}card.png?{picture}"}
