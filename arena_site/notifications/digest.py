"""Writes and sends the daily digest, by email."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _

from arena_site.news.headlines import Headline
from arena_site.news.inbox import Tally
from arena_site.news.models import Outlet
from arena_site.notifications.send_results import SendOutcome, SendResult

DAY = timedelta(days=1)
"""This is a real day, however short the arena's hour is."""
_MOST_HEADLINES = 20
_LONGEST_MAIL_LINE = 998

logger = logging.getLogger(__name__)


class _UnfoldedMessage(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Allows long header lines, since folding at the usual 78 characters would break a URL."""
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=_LONGEST_MAIL_LINE)
        return message


def confirmed_email(player_id: int | None) -> str | None:
    emails = EmailAddress.objects.filter(user=player_id, verified=True).values_list("email", flat=True)
    return emails.first() if settings.ARENA_SENDS_MAIL else None


def send(outlet: Outlet, headlines: list[Headline], total: Tally, tallies: list[Tally]) -> SendResult:
    email = confirmed_email(outlet.player_id)
    if email is None:
        return SendResult(SendOutcome.GONE, "no_email")
    unsubscribe = outlet.link(reverse("unsubscribe", args=[outlet.token]))
    context = {
        "headlines": [(headline.say(), outlet.link(headline.url)) for headline in headlines[:_MOST_HEADLINES]],
        "total": total,
        "tallies": tallies,
        "news": outlet.link(reverse("news")),
        "unsubscribe": unsubscribe,
    }
    headers = {"List-Unsubscribe": f"<{iri_to_uri(unsubscribe)}>"}
    if unsubscribe.startswith("https://"):  # RFC 8058 allows one-click unsubscribing only over https.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    body = render_to_string("notifications/digest.txt", context)
    try:
        _UnfoldedMessage(_("The Arena: your day"), body, to=[email], headers=headers).send()
    except OSError as error:
        logger.error("A digest could not be sent: %r", error)
        return _result_of(error)
    return SendResult(SendOutcome.SENT, "sent")


def _result_of(error: OSError) -> SendResult:
    """A code from 500 up says that trying again is of no use."""
    if (
        isinstance(error, SMTPRecipientsRefused)
        and (code := max(code for code, _text in error.recipients.values())) >= 500
    ):
        return SendResult(SendOutcome.GONE, "email_refused", status=code)
    if isinstance(error, SMTPResponseException) and error.smtp_code >= 500:
        return SendResult(SendOutcome.REFUSED, "digest_refused", status=error.smtp_code)
    return SendResult(SendOutcome.FAILED, "mail_failed")
