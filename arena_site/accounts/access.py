"""Restricts views to signed-in players."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from arena_site.accounts.models import Player

Arguments = ParamSpec("Arguments")
AnyRequest = TypeVar("AnyRequest", bound=HttpRequest)


def player_of(request: HttpRequest) -> Player:
    """Returns the signed-in player, in a view behind `login_required` or `players_only`."""
    assert isinstance(request.user, Player)
    return request.user


def players_only(
    view: Callable[Concatenate[AnyRequest, Arguments], HttpResponse],
) -> Callable[Concatenate[AnyRequest, Arguments], HttpResponse]:
    """Like `login_required`, but after a POST it says that nothing was done, and leads back to the button's page."""

    @wraps(view)
    def guarded(request: AnyRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, *args, **kwargs)
        if request.method != "POST":
            return redirect_to_login(request.get_full_path())
        return ask_to_sign_in(request)

    return guarded


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """Answers a POST from a player whose session has ended."""
    messages.error(request, _("You are signed out, so that did nothing. Sign in to go back to where you were."))
    to_sign_in = redirect_to_login(page_before(request) or request.get_full_path())
    return HttpResponseClientRedirect(to_sign_in.url) if getattr(request, "htmx", False) else to_sign_in


def page_before(request: HttpRequest) -> str:
    """Returns the path of the page of this site that the request came from, or "" if it did not say."""
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
        return ""
    path = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return escape_leading_slashes(path) if path.startswith("/") else ""
