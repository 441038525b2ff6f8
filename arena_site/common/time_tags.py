"""Dates and countdowns. The server writes them in UTC, and `times.js` then puts them in the reader's time zone."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop

from arena_site.common.clock import format_utc

register = template.Library()


@dataclass(frozen=True, slots=True)
class Countdown:
    """The whole sentences that one countdown goes through."""

    dated: str
    """What the server writes, and all that a browser without scripts shows."""
    ticking: str
    over: str = gettext_noop("It is starting now.")


_COUNTDOWNS = {
    "entries": Countdown(
        gettext_noop("Entries close on {date}."),
        gettext_noop("Entries close in {time}."),
        gettext_noop("Entries have closed."),
    ),
    "ends": Countdown(
        gettext_noop("It ends on {date}."), gettext_noop("It ends in {time}."), gettext_noop("It has ended.")
    ),
    "expires": Countdown(
        gettext_noop("It expires on {date}."), gettext_noop("It expires in {time}."), gettext_noop("It has expired.")
    ),
    "answer": Countdown(
        gettext_noop("Answer by {date}."), gettext_noop("Answer within {time}."), gettext_noop("The time is up.")
    ),
    "starts": Countdown(gettext_noop("It starts on {date}."), gettext_noop("It starts in {time}.")),
    "then": Countdown(
        gettext_noop("That is on {date}."), gettext_noop("That is in {time}."), gettext_noop("That is now.")
    ),
    "rest": Countdown(
        gettext_noop("It is ready on {date}."), gettext_noop("It is ready in {time}."), gettext_noop("It is ready.")
    ),
    "fights": Countdown(
        gettext_noop("The next fights start on {date}."),
        gettext_noop("The next fights start in {time}."),
        gettext_noop("The fights are starting."),
    ),
    "fight_night": Countdown(
        gettext_noop("The next fight night is on {date}."),
        gettext_noop("The next fight night is in {time}."),
        gettext_noop("Fight night is starting."),
    ),
}


@register.filter
def moment(when: datetime) -> SafeString:
    """A date and time, to stand alone or to fill a sentence's placeholder."""
    return format_html('<time datetime="{}">{}</time>', when.astimezone(UTC).isoformat(), format_utc(when))


@register.simple_tag
def countdown(kind: str, when: datetime, arena: Any = None) -> str:
    """A whole sentence that counts down. Pass the `arena` for something that only happens while it is running."""
    if arena and (arena.paused or arena.late):
        return gettext("The time will be set once the arena is running.")
    words = _COUNTDOWNS[kind]
    return format_html(
        '<span class="countdown" data-until="{}" data-ticking="{}" data-over="{}">{}</span>',
        when.isoformat(),
        gettext(words.ticking),
        gettext(words.over),
        format_html(gettext(words.dated), date=moment(when)),
    )
