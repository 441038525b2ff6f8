"""Error pages. They are rendered without the database, which may be what failed."""

import re
from collections.abc import Callable

from allauth.account.utils import get_next_redirect_url
from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from arena_site.accounts.models import AccountClosed
from arena_site.common.params import BadParameter
from arena_site.common.request_type import Request
from arena_site.common.throttle import TooManyRequests, throttled
from arena_site.serving.asgi_adapter import LARGEST_REQUEST
from combat.rules.versions import UnknownVersion
from gladiators.rules.pasted_json import LARGEST_FILE

# What closes a sentence, a bracket or a quotation, as it is or as a browser would send it.
_CLOSER = r"""[.,;:!?)\]>'"*]|%(?:2[0-279AC]|3[ABE]|5D|60|C2%(?:A0|BB)|E2%80%\w\w|E3%80%\w\w|EF%BC%[89]\w)"""
_STUCK_ON = re.compile(rf"(?:{_CLOSER}){{1,5}}(?=/?$)")
_ENTRANCES = ("/accounts/login/", "/accounts/signup/", "/accounts/signup/name/")


def error_page(request: Request, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    template = "partials/error.html" if request.htmx else "error.html"
    return HttpResponse(
        render_to_string(template, {"status": status, "title": title, "message": message}), status=status
    )


def bad_request(request: Request, exception: Exception) -> HttpResponse:
    message = _("The arena could not make sense of that request.")
    if isinstance(exception, BadParameter):
        message = str(exception)
    elif isinstance(exception, RequestDataTooBig):
        message = _("That is more than the arena accepts.")
    return error_page(request, 400, _("Bad request"), message)


def forbidden(request: Request, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("Not allowed"), _("You may not do that."))


def csrf_failure(request: Request, reason: str = "") -> HttpResponse:
    if request.path in _ENTRANCES and request.user.is_authenticated:
        # A second click, or an old tab. Signing in changed the token, and is all that this form was for.
        return redirect(get_next_redirect_url(request) or "home")
    message = _("That form had expired, or cookies are off. Go back, reload the page and send it again.")
    return error_page(request, 403, _("Form expired"), message)


def not_found(request: Request, exception: Exception) -> HttpResponse:
    return error_page(request, 404, _("Page not found"), _("This page does not exist, or it is private."))


def server_error(request: Request) -> HttpResponse:
    return error_page(request, 500, _("Down for the count"), _("Something broke on our side. Try again in a moment."))


def too_many_requests(request: Request, refusal: TooManyRequests) -> HttpResponse:
    response = error_page(request, 429, _("Too many tries"), str(refusal))
    response["Retry-After"] = refusal.retry_after
    return response


def wrong_method(request: Request, allowed: str) -> HttpResponse:
    allowed = "GET, HEAD" if allowed == "GET" else allowed
    response = error_page(
        request, 405, _("Bad request"), _("This address takes only %(methods)s.") % {"methods": allowed}
    )
    response["Allow"] = allowed
    return response


def throttle_requests(get_response: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        try:
            with throttled(request):
                response = get_response(request)
        except TooManyRequests as refusal:
            return too_many_requests(request, refusal)
        if "public" in response.get("Cache-Control", ""):
            # The session was read only for the rate limit, so a public picture need not vary by cookie.
            request.session.accessed = False
        return response

    return middleware


class RefusalMiddleware:
    """Rejects requests that no view should see, and mends or explains refusals that Django has no handler for."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or len(length) > 12 or int(length) > LARGEST_REQUEST:
            message = _("That is more than the arena accepts. A build file is %(size)s KB at most.")
            message %= {"size": LARGEST_FILE // 1024}
            return error_page(request, 413, _("Too large"), message)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadParameter(_("A link cannot hold a NUL character."))
        response = self.get_response(request)
        if response.status_code == 405:
            return wrong_method(request, response["Allow"])
        is_for_people = request.path.startswith("/api/v1/docs") or not request.path.startswith("/api/")
        if response.status_code in (400, 404) and request.method == "GET" and is_for_people:
            path = request.get_full_path()
            if (bare := _STUCK_ON.sub("", path)) != path:
                return HttpResponseRedirect(escape_leading_slashes(bare))
        return response

    def process_exception(self, request: Request, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, AccountClosed):
            return error_page(
                request, 403, _("Account closed"), _("This account has been closed, so that did nothing.")
            )
        if isinstance(exception, UnknownVersion):
            return error_page(request, 503, _("Time for an upgrade"), str(exception))
        return too_many_requests(request, exception) if isinstance(exception, TooManyRequests) else None
