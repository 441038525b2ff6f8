"""Middleware that lets the API answer HEAD requests."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse


def head_as_get(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Answers HEAD as GET, which django-ninja does not do itself. The web server leaves out the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "HEAD" or not request.path.startswith("/api/"):
            return get_response(request)
        request.method = "GET"
        response = get_response(request)
        request.method = "HEAD"
        return response

    return middleware
