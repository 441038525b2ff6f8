"""Posts to Discord's and Slack's webhooks, and checks their URLs."""

import json
import logging
import re
import socket
import ssl
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from http.client import HTTPException, HTTPMessage, HTTPResponse
from typing import Any
from urllib.error import URLError
from urllib.parse import urlsplit
from urllib.request import HTTPErrorProcessor, Request, build_opener

from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena_site.notifications.send_results import SendOutcome, SendResult, result_of, seconds_to_wait

TIMEOUT_SECONDS = 10

_URL = re.compile(r"https://([A-Za-z0-9.:-]+)(/[\w./-]*)(\?[\w=&-]*)?", re.ASCII)
# A webhook's URL has the host of whichever Discord app it was copied from.
_DISCORD_HOST = re.compile(r"((ptb|canary)\.)?discord(app)?\.com")
_DISCORD_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)/?")
_DISCORD_API = "/api/v10"  # The default is version 6, whose Retry-After is in milliseconds.
_SLACK_PATH = re.compile(r"/services(/[\w-]+){3}/?")
_CLIENT_VERSION = "1.0"  # Discord asks for a version in the User-Agent.
_SUPPRESS_EMBEDS = 1 << 2
_FAULTS: dict[type[BaseException], str] = {
    ssl.SSLCertVerificationError: "bad_certificate",
    ssl.SSLError: "insecure",
    socket.gaierror: "unknown_host",
    TimeoutError: "timeout",
    ConnectionRefusedError: "connection_refused",
    HTTPException: "bad_answer",
    OSError: "unreachable",
}

logger = logging.getLogger(__name__)


def url_error(url: str, hosts: Collection[str]) -> str:
    """Returns why a webhook may not point there, or "". It connects to nothing, and takes no ambiguous URL."""
    found = _URL.fullmatch(url)
    if not found:
        return _("Paste the whole link of the webhook, beginning with https://")
    if not hosts:
        return _("This arena sends to no webhooks.")
    if _usual_host(found[1]) not in hosts:
        return _("This arena sends only to %(hosts)s.") % {"hosts": ", ".join(hosts)}
    if not (_DISCORD_PATH.fullmatch(found[2]) or _SLACK_PATH.fullmatch(found[2])):
        return _("That is not a webhook's link. Discord's contain /api/webhooks/, and Slack's /services/.")
    return ""


def _usual_host(host: str) -> str:
    return "discord.com" if _DISCORD_HOST.fullmatch(host.lower()) else host.lower()


@dataclass(frozen=True, slots=True)
class Service:
    longest: int
    quote: Callable[[str], str]
    link_markup: str
    payload: Callable[[list[str]], dict[str, Any]]
    query: str = ""

    def link(self, url: str) -> str:
        return self.link_markup.format(url=url, label=pgettext("a link's label", "Open"))


def _as_code(text: str) -> str:
    """Neither service formats code. The zero-width spaces leave nothing that reads as a mention or a link."""
    return "`" + re.sub("[@#.:]", "\\g<0>\u200b", text.replace("`", "'")) + "`"


def _for_slack(text: str) -> str:
    return _as_code(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _discord_payload(lines: list[str]) -> dict[str, Any]:
    """A message of one line may show its link's card."""
    flags = _SUPPRESS_EMBEDS if len(lines) > 1 else 0
    return {"content": "\n".join(lines), "allowed_mentions": {"parse": []}, "flags": flags}


def _slack_payload(lines: list[str]) -> dict[str, Any]:
    """`verbatim` stops Slack from finding mentions and links itself. The outer text has no such switch."""
    text = {"type": "mrkdwn", "text": "\n".join(lines), "verbatim": True}
    return {"text": _("News from The Arena"), "blocks": [{"type": "section", "text": text}]}


# Without `wait`, Discord may answer that all is well and still not save the message.
DISCORD = Service(2000, _as_code, "[{label}]({url})", _discord_payload, "wait=true")
SLACK = Service(3000, _for_slack, "<{url}|{label}>", _slack_payload)


def service_at(url: str) -> Service:
    return DISCORD if _DISCORD_PATH.fullmatch(urlsplit(url).path) else SLACK


class _AnyStatus(HTTPErrorProcessor):
    """Hands back every answer as it is, so that no redirect is followed."""

    def https_response(self, request: Request, response: HTTPResponse) -> HTTPResponse:
        return response


def post(url: str, lines: list[str], site: str) -> SendResult:
    """Posts through HTTPS_PROXY, if that is set, and reads no more of the answer than its headers."""
    parts, service = urlsplit(url), service_at(url)
    host, path = _usual_host(parts.netloc), _DISCORD_PATH.sub(rf"{_DISCORD_API}\1", parts.path)
    target = f"https://{host}{path}?{'&'.join(filter(None, (parts.query, service.query)))}".rstrip("?")
    headers = {"Content-Type": "application/json", "User-Agent": f"DiscordBot ({iri_to_uri(site)}, {_CLIENT_VERSION})"}
    request = Request(target, json.dumps(service.payload(lines)).encode(), headers)
    try:
        with build_opener(_AnyStatus).open(request, timeout=TIMEOUT_SECONDS) as response:
            result = _result(response.status, response.headers)
    except (OSError, HTTPException) as error:
        cause = error.reason if isinstance(error, URLError) and isinstance(error.reason, OSError) else error
        logger.warning("A webhook at %s could not be reached: %r", host, cause)
        return SendResult(SendOutcome.FAILED, next(code for kind, code in _FAULTS.items() if isinstance(cause, kind)))
    if result.outcome is not SendOutcome.SENT:
        logger.warning("A webhook at %s did not take a message: %s (%s)", host, result.code, result.status)
    return result


def _result(status: int, headers: HTTPMessage) -> SendResult:
    result = result_of(status, headers["Retry-After"])
    if result.outcome is SendOutcome.SENT and headers["X-RateLimit-Remaining"] == "0":
        return replace(result, wait_seconds=seconds_to_wait(headers["X-RateLimit-Reset-After"]))
    return result
