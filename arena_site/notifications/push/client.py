"""Posts to the browsers' push services, and checks their URLs."""

import json
import logging
import re
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from django.conf import settings

from arena_site.news.models import Device, GoneEndpoint
from arena_site.notifications.push.signing import authorization, public_key
from arena_site.notifications.send_results import SendOutcome, SendResult, result_of, seconds_to_wait

TIMEOUT_SECONDS = 10

_URL = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[0-9]+)?)/[!-~]*")

logger = logging.getLogger(__name__)


def may_send_to(endpoint: str) -> bool:
    found = _URL.fullmatch(endpoint)
    return bool(found and any(fnmatchcase(found[1], host) for host in settings.ARENA_PUSH_HOSTS))


def post(device: Device, message: dict[str, str], seconds_to_live: int) -> SendResult:
    # These are imported here, so that an arena with no devices never loads pywebpush.
    import requests
    from pywebpush import WebPushException, webpush

    host = urlsplit(device.endpoint).netloc
    if not may_send_to(device.endpoint) or device.server_key != public_key():
        logger.warning("A device at %s subscribed with another push key, or its host is no longer listed.", host)
        return SendResult(SendOutcome.GONE, "host_not_allowed")
    headers = authorization(host, device.outlet.link("/")) | {
        "Urgency": "high"
    }  # Otherwise a sleeping phone is told late.
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            answer = webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                json.dumps(message),
                timeout=TIMEOUT_SECONDS,
                ttl=max(seconds_to_live, 1),  # Microsoft's service refuses 0.
                headers=headers,
                requests_session=session,
            )
    except (WebPushException, requests.TooManyRedirects) as error:
        answer = error.response
    except requests.RequestException as error:  # Its text has the secret URL, so it is not logged.
        logger.warning("A push service at %s could not be reached: %s", host, type(error).__name__)
        return SendResult(SendOutcome.FAILED, "unreachable")
    result = _result(answer.status_code, answer.headers.get("Retry-After"))
    if result.outcome is SendOutcome.GONE:
        GoneEndpoint.objects.get_or_create(pk=GoneEndpoint.digest_of(device.endpoint))
    if result.outcome is not SendOutcome.SENT:
        logger.warning("A push service at %s did not take a message: %s (%s)", host, result.code, result.status)
    if result.code == "token_refused":
        logger.warning("It refused the arena's token. Check the clock and ARENA_URL.")
    return result


def _result(status: int, retry_after: str | None) -> SendResult:
    if status in (401, 403):
        return SendResult(SendOutcome.FAILED, "token_refused", status=status)
    if status == 406:  # This is how Microsoft's service limits the rate.
        return SendResult(SendOutcome.TOLD_TO_WAIT, "rate_limited", seconds_to_wait(retry_after), status)
    return result_of(status, retry_after)
