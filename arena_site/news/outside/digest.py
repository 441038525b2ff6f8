"""The daily digest by mail."""

import logging
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from arena_site.news.models import Outlet
from arena_site.news.outside.results import Outcome, Result
from arena_site.news.phrasebook import Line
from arena_site.news.reading import Tally

DAY = timedelta(days=1)
"""A real one, however short the arena's hour is."""
_MOST_LINES = 20

logger = logging.getLogger(__name__)


def confirmed_address(player_id: int | None) -> str | None:
    addresses = EmailAddress.objects.filter(user=player_id, verified=True).values_list("email", flat=True)
    return addresses.first() if settings.ARENA_SENDS_MAIL else None


def send(outlet: Outlet, lines: list[Line], total: Tally, tallies: list[Tally]) -> Result:
    address = confirmed_address(outlet.player_id)
    if address is None:
        return Result(Outcome.GONE, "You have no confirmed address.")
    unsubscribe = outlet.link(reverse("unsubscribe", args=[outlet.token]))
    context = {
        "lines": [(line.say(), outlet.link(line.address)) for line in lines[:_MOST_LINES]],
        "total": total,
        "tallies": tallies,
        "news": outlet.link(reverse("news")),
        "unsubscribe": unsubscribe,
    }
    one_click = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    body = render_to_string("news/digest.txt", context)
    try:
        EmailMessage("The Arena: your day", body, to=[address], headers=one_click).send()
    except OSError as error:
        logger.error("A digest could not be sent: %r", error)
        return Result(Outcome.FAILED, "The arena could not send mail.")
    return Result(Outcome.SENT, "Sent.")
