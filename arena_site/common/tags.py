"""Template helpers that belong to no one app."""

from datetime import UTC, datetime
from typing import Any
from zlib import crc32

from allauth.account.adapter import get_adapter
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import slugify

from arena_site.common.addresses import link_to
from arena_site.common.clock import utc_words

register = template.Library()


@register.filter
def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


@register.filter
def rating(value: float) -> str:
    return f"{value:z.1f}".replace("-", "−")


@register.filter
def signed(value: float) -> str:
    return f"{value:+z.1f}".replace("-", "−")


@register.filter
def counted(count: int, noun: str) -> str:
    """As "1 win" or "2 wins"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


@register.filter
def with_article(words: str) -> str:
    """For the game's own words, whose sounds follow their spelling."""
    return f"{'an' if words[:1].lower() in 'aeiou' else 'a'} {words}"


@register.simple_tag
def moment(when: datetime) -> SafeString:
    """In UTC; page.js rewrites it in the reader's zone."""
    return format_html('<time datetime="{}">{}</time>', when.astimezone(UTC).isoformat(), utc_words(when))


@register.simple_tag
def countdown(when: datetime) -> SafeString:
    return format_html('<span class="countdown" data-until="{}">at {}</span>', when.isoformat(), moment(when))


@register.simple_tag
def next_hour(arena: Any) -> str:
    """When it comes, by the masthead. Nobody knows that of an arena that is paused or late."""
    return "when the next hour runs" if arena.paused or arena.late else countdown(arena.next_hour)


@register.simple_tag
def due(when: datetime, arena: Any) -> str:
    """The same, for something that waits for its own hour."""
    return "once the arena is running" if arena.paused or arena.late else countdown(when)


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
    """The name of each place that players may sign in with, by its key."""
    return settings.ARENA_PROVIDERS


@register.simple_tag
def cookie_prefix() -> str:
    return settings.ARENA_COOKIE_PREFIX


@register.simple_tag
def sign_ups() -> str:
    return settings.ARENA_SIGNUPS


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    """It can depend on a visitor's invitation, so it is not for a page that visitors share."""
    return bool(get_adapter().is_open_for_signup(context["request"]))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon {0}" aria-hidden="true"><use href="{1}#{0}"/></svg>', name, static("icons.svg")
    )


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, route: str, words: str, *routes_within: str) -> SafeString:
    address, request = reverse(route), context.get("request")
    is_here = request is not None and request.path.startswith((address, *map(reverse, routes_within)))
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, str(is_here).lower(), words)


@register.simple_tag
def term(entry: str, words: str = "") -> SafeString:
    """A word of the game, which opens its entry in the glossary."""
    return format_html('<a class="term" href="{}#{}">{}</a>', reverse("glossary"), slugify(entry), words or entry)


@register.inclusion_tag("partials/cover.html")
def cover(what: str) -> dict[str, str]:
    """For a reader who hides results, the tap that shows what is marked `gives-away` around it."""
    return {"what": what}


@register.inclusion_tag("partials/preview.html", takes_context=True)
def link_preview(context: template.Context, page: str, *shown: object) -> dict[str, Any]:
    """Chats keep a picture by its address, so that changes with the page's words and with whatever else is `shown`."""
    address = link_to(context["request"], page)
    words = "\n".join(map(str, (context.get("title"), *shown)))
    return {"page_address": address, "picture": f"{address}card.png?v={crc32(words.encode()):x}"}
