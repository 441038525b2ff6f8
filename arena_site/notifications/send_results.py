"""What came of sending a message, as a code to store and as a sentence to show."""

import re
import time
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from arena_site.news.models import Outlet

_GONE = (401, 403, 404, 410)
_SECONDS_APART = 1  # This is Slack's limit. Discord's is in its answer's headers.
_USUAL_WAIT, _LONGEST_WAIT = 60, 86400


_DESCRIPTIONS = {
    "sent": gettext_noop("It was sent."),
    "rate_limited": gettext_noop("The service asked the arena to wait (%(status)s)."),
    "gone": gettext_noop("The webhook is gone, or takes no more messages (%(status)s)."),
    "server_error": gettext_noop("The service had an error (%(status)s)."),
    "redirected": gettext_noop("The service redirected the message, which is not allowed (%(status)s)."),
    "refused": gettext_noop("The service refused the message (%(status)s)."),
    "bad_certificate": gettext_noop("The arena could not verify the service's certificate."),
    "insecure": gettext_noop("The arena could not make a secure connection."),
    "unknown_host": gettext_noop("The arena could not find the service."),
    "timeout": gettext_noop("The service did not answer in time."),
    "connection_refused": gettext_noop("The connection was refused."),
    "bad_answer": gettext_noop("The service's answer made no sense."),
    "unreachable": gettext_noop("The arena could not reach the service."),
    "host_not_allowed": gettext_noop("This arena no longer sends to that service."),
    "no_email": gettext_noop("You have no confirmed email address."),
    "email_refused": gettext_noop("The mail server refused your email address (%(status)s)."),
    "digest_refused": gettext_noop("The mail server refused that day's email (%(status)s)."),
    "mail_failed": gettext_noop("The arena could not send email."),
}


class SendOutcome(Enum):
    SENT = auto()
    REFUSED = auto()
    """This message will never be taken, though others may."""
    TOLD_TO_WAIT = auto()
    FAILED = auto()
    """The same message may work later."""
    GONE = auto()


@dataclass(frozen=True, slots=True)
class SendResult:
    outcome: SendOutcome
    code: str
    """It is stored on the outlet, for `describe_last_result`. Nobody is shown a device's."""
    wait_seconds: float = 0
    status: int | None = None


def describe_last_result(outlet: Outlet) -> str:
    """Returns a sentence for the outlet's owner. Earlier releases stored the sentence itself, in English."""
    if outlet.last_result not in _DESCRIPTIONS:
        return outlet.last_result
    return _(_DESCRIPTIONS[outlet.last_result]) % {"status": outlet.last_status}


def result_of(status: int, retry_after: str | None) -> SendResult:
    """Reads a webhook's HTTP status. A push service means the same by most of them."""
    if 200 <= status < 300:
        return SendResult(SendOutcome.SENT, "sent", _SECONDS_APART, status)
    if status == 429:
        return SendResult(SendOutcome.TOLD_TO_WAIT, "rate_limited", seconds_to_wait(retry_after), status)
    if status in _GONE:
        return SendResult(SendOutcome.GONE, "gone", status=status)
    if status >= 500:
        wait = seconds_to_wait(retry_after) if retry_after else 0
        return SendResult(SendOutcome.FAILED, "server_error", wait, status)
    return SendResult(SendOutcome.REFUSED, "redirected" if status < 400 else "refused", _SECONDS_APART, status)


def seconds_to_wait(header: str | None) -> float:
    """Retry-After is a number of seconds, or a date."""
    text = (header or "").strip()
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        seconds = float(text)
    elif moment := parse_http_date_safe(text):
        seconds = moment - time.time()
    else:
        return _USUAL_WAIT
    return min(max(seconds, _SECONDS_APART), _LONGEST_WAIT)
