"""What came of sending a message."""

import re
import time
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.http import parse_http_date_safe

_GONE = (401, 403, 404, 410)
_SECONDS_APART = 1  # Slack's limit. Discord's is in its answer's headers
_USUAL_WAIT, _LONGEST_WAIT = 60, 86400


class Outcome(Enum):
    SENT = auto()
    REFUSED = auto()
    """This message will never be taken, though others may."""
    TOLD_TO_WAIT = auto()
    FAILED = auto()
    """It may work later."""
    GONE = auto()


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    words: str
    """For the outlet's owner. It holds nothing that the other end wrote."""
    wait_seconds: float = 0


def result_of(status: int, retry_after: str | None) -> Result:
    """What a webhook means by its answer. A push service means the same by most."""
    if 200 <= status < 300:
        return Result(Outcome.SENT, "Sent.", _SECONDS_APART)
    if status == 429:
        return Result(Outcome.TOLD_TO_WAIT, "It asked us to wait (429).", seconds_to_wait(retry_after))
    if status in _GONE:
        return Result(Outcome.GONE, f"It is gone, or no longer lets us post ({status}).")
    if status >= 500:
        wait = seconds_to_wait(retry_after) if retry_after else 0
        return Result(Outcome.FAILED, f"It had an error of its own ({status}).", wait)
    why = "It redirected us, which we do not follow" if status < 400 else "It refused the message"
    return Result(Outcome.REFUSED, f"{why} ({status}).", _SECONDS_APART)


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
