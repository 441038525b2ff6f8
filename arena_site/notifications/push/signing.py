"""The arena's push key, and the tokens that it signs for push services (RFC 8292)."""

import time
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from py_vapid import Vapid

from arena_site.environment import kept_key

TOKEN_REUSED_SECONDS = 6 * 3600
"""Apple asks for a new token no more than once an hour. Each is good for twice this, in case clocks differ."""

_PRIVATE_ENDINGS = ("arpa", "home", "internal", "invalid", "lan", "local", "localdomain", "localhost", "test")
_NOBODY = "mailto:arena@example.org"

_tokens: dict[tuple[str, str, str], tuple[float, dict[str, str]]] = {}


def public_key() -> str:
    return urlsafe_base64_encode(_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(service_host: str, site: str) -> dict[str, str]:
    """Returns the header for a push service."""
    contact, now = contact_for(site), time.time()
    which = service_host, contact, public_key()
    if which not in _tokens or not 0 <= now - _tokens[which][0] < TOKEN_REUSED_SECONDS:
        claims = {"aud": f"https://{service_host}", "sub": contact, "exp": int(now) + 2 * TOKEN_REUSED_SECONDS}
        _tokens[which] = now, _key().sign(claims)
    return _tokens[which][1]


def contact_for(site: str) -> str:
    """Apple refuses a token whose contact is not at a public domain, so a private arena names a reserved one."""
    host = (urlsplit(site).hostname or "").rstrip(".")
    name, _, ending = host.rpartition(".")
    is_public = name and not ending.isdecimal() and ending not in _PRIVATE_ENDINGS
    return f"https://{host}" if is_public else _NOBODY


def _key() -> Any:
    """The key is first made from the secret key, so machines that share that one make the same. Then it is kept."""
    fresh = urlsafe_base64_encode(salted_hmac("arena.push", "", algorithm="sha256").digest())
    return Vapid.from_string(kept_key(settings.ARENA_DATA_DIR / "push_key", fresh))
