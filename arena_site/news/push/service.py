"""The browsers' push services: the arena's key, which addresses will do, and sending to one."""

import json
import logging
import re
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from arena_site.environment import kept_key
from arena_site.news.models import Device
from arena_site.news.outside.results import Outcome, Result, result_of

TIMEOUT_SECONDS = 10

_ADDRESS = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[0-9]+)?)/[!-~]*")

logger = logging.getLogger(__name__)


def may_send_to(endpoint: str) -> bool:
    found = _ADDRESS.fullmatch(endpoint)
    return bool(found and any(fnmatchcase(found[1], host) for host in settings.ARENA_PUSH_HOSTS))


def public_key() -> str:
    return urlsafe_base64_encode(_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def post(device: Device, message: dict[str, str], seconds_to_live: int) -> Result:
    # Here, so that an arena with no devices never loads pywebpush.
    import requests
    from pywebpush import WebPushException, webpush

    host = urlsplit(device.endpoint).netloc
    if not may_send_to(device.endpoint) or device.server_key != public_key():
        logger.warning("A device at %s subscribed with another push key, or its host is no longer listed.", host)
        return Result(Outcome.GONE, "The arena can no longer send to it.")
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            answer = webpush(
                {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}},
                json.dumps(message),
                _key(),
                {"sub": f"https://{urlsplit(device.outlet.link('/')).hostname}"},
                timeout=TIMEOUT_SECONDS,
                ttl=max(seconds_to_live, 1),  # Microsoft's service refuses 0
                headers={"Urgency": "high"},  # or a phone that is asleep may be told too late
                requests_session=session,
            )
    except (WebPushException, requests.TooManyRedirects) as error:
        answer = error.response
    except requests.RequestException as error:  # its text would have the whole address
        logger.warning("A push service at %s could not be reached: %s", host, type(error).__name__)
        return Result(Outcome.FAILED, "The arena could not reach it.")
    result = result_of(answer.status_code, answer.headers.get("Retry-After"))
    if result.outcome is not Outcome.SENT:
        logger.warning("A push service at %s did not take a message. %s", host, result.words)
    return result


def _key() -> Any:
    """It is first made from the secret key, so machines that share that one make the same. Then it is kept."""
    fresh = urlsafe_base64_encode(salted_hmac("arena.push", "", algorithm="sha256").digest())
    key = Vapid.from_string(kept_key(settings.ARENA_DATA_DIR / "push_key", fresh))
    key.conf["no-strict"] = True  # or it would refuse an arena whose name has no dot
    return key
