"""Error pages. They are drawn without the database, which may be what failed."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from arena_site.common.htmx import is_htmx
from arena_site.common.params import BadParameter
from arena_site.common.throttle import TooManyRequests
from gladiators.rules.build_file import LARGEST_FILE

LARGEST_REQUEST = 1024 * 1024


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    template = "partials/error.html" if is_htmx(request) else "error.html"
    return HttpResponse(
        render_to_string(template, {"status": status, "title": title, "message": message}), status=status
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The arena could not make sense of that request."
    if isinstance(exception, BadParameter):
        message = str(exception)
    elif isinstance(exception, RequestDataTooBig):
        message = "That is more than the arena accepts in one request."
    return error_page(request, 400, "Foul!", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "Not your corner", "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form had expired, or cookies are off. Go back, reload the page and send it again."
    return error_page(request, 403, "Stale ticket", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(
        request, 404, "Swing and a miss", "There is nothing at this address, or it is someone's private draft."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, "Down for the count", "Something broke on our side. Try again in a moment.")


def too_many_requests(request: HttpRequest, refusal: TooManyRequests) -> HttpResponse:
    response = error_page(request, 429, "Catch your breath", str(refusal))
    response["Retry-After"] = refusal.retry_after
    return response


class RefusalMiddleware:
    """Turns away what no view should see, and draws the 429 page, which Django has no handler for."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or len(length) > 12 or int(length) > LARGEST_REQUEST:
            message = f"That is more than the arena accepts. A build file is {LARGEST_FILE // 1024} KB at most."
            return error_page(request, 413, "Over the weight limit", message)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadParameter("An address cannot hold a NUL character.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return too_many_requests(request, exception) if isinstance(exception, TooManyRequests) else None
