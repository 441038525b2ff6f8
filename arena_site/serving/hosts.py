"""Rejects a request for a host that is not the arena's, and says which setting would let it in."""

import ipaddress
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpResponse
from django.http.request import split_domain_port, validate_host

from arena_site.common.request_type import Request
from arena_site.serving.errors import error_page

_ADVICE = "This arena does not answer to that name. Its operator can set ARENA_URL, or add it to ARENA_ALLOWED_HOSTS."


def known_hosts_only(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        return get_response(request) if _is_known(request) else error_page(request, 400, "Wrong arena", _ADVICE)

    return middleware


def _is_known(request: Request) -> bool:
    try:
        host = split_domain_port(request.get_host())[0]
    except DisallowedHost:
        return False
    return not settings.ARENA_OWN_NAMES or validate_host(host, settings.ARENA_OWN_NAMES) or _is_an_ip(host)


def _is_an_ip(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
