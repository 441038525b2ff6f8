"""What search engines are asked to leave alone."""

import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from arena_site.common.decorators import cached_for_visitors
from arena_site.common.tokens import TOKEN_LETTERS

_NOT_TO_VISIT = ("/accounts/", "/admin/", "/api/", "/news/", "/stable/", "/story/")
# These may be fetched: a chat needs the preview, and a crawler that is kept out never reads "noindex".
_PRIVATE_LINKS = re.compile(
    rf"/(?:(?:build|clubs|duels|exhibitions|gauntlet/runs)/.|cups/(?:host|[a-z]{{{TOKEN_LETTERS}}})/)"
)


@cached_for_visitors
@require_safe
def robots_txt(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in _NOT_TO_VISIT)]
    return HttpResponse("".join(f"{line}\n" for line in lines), content_type="text/plain; charset=utf-8")


def private_pages_unlisted(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _is_private(request):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def _is_private(request: HttpRequest) -> bool:
    """Whether a page should be left out of search engines. One that a player is shown may be a draft's."""
    if settings.SESSION_COOKIE_NAME in request.COOKIES or "share=" in request.META.get("QUERY_STRING", ""):
        return True
    return request.path.startswith(_NOT_TO_VISIT) or bool(_PRIVATE_LINKS.match(request.path))
