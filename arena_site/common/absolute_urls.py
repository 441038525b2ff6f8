"""URLs for links that are followed from outside the site."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from arena_site.common.language import language_to_share


def site_url(request: HttpRequest) -> str:
    """Returns the scheme and the host."""
    return settings.ARENA_URL or f"{request.scheme}://{request.get_host()}"


def absolute_url(request: HttpRequest, path: str) -> str:
    return site_url(request) + path


def url_to_share(request: HttpRequest, path: str) -> str:
    return with_language(absolute_url(request, path))


def with_language(url: str) -> str:
    """Names the active language in a link, since a chat asks for none. It changes only the link's poster."""
    parts, language = urlsplit(url), language_to_share()
    return parts._replace(query=f"{parts.query}&lang={language}".lstrip("&")).geturl() if language else url
