"""Adds the security and caching headers to every response."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        if response.status_code >= 500:
            # This header lets the service worker tell the arena's own error page from a proxy's.
            response["X-Arena"] = "1"
        if not request.path.startswith(settings.STATIC_URL):
            patch_vary_headers(response, ["HX-Request"])  # any page may differ for htmx, if only as an error
        response.setdefault("Cache-Control", _how_to_cache(request, response))
        return response

    return middleware


def _how_to_cache(request: HttpRequest, response: HttpResponse) -> str:
    if settings.SESSION_COOKIE_NAME in (*request.COOKIES, *response.cookies):
        # No proxy may hand it to anyone else, and Back must not show it once its player has signed out.
        return "private, no-store"
    return "private, no-cache" if response.cookies else "no-cache"
