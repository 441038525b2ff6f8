"""URLs for links that are followed from outside the site."""

from django.conf import settings
from django.http import HttpRequest


def site_url(request: HttpRequest) -> str:
    """Returns the scheme and the host."""
    return settings.ARENA_URL or f"{request.scheme}://{request.get_host()}"


def absolute_url(request: HttpRequest, path: str) -> str:
    return site_url(request) + path
