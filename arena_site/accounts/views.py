from collections.abc import Callable
from functools import wraps

from allauth.account import views as allauth_views
from django.conf import settings
from django.db import IntegrityError
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase


def sign_up(request: HttpRequest) -> HttpResponseBase:
    response: HttpResponseBase
    try:
        response = allauth_views.signup(request)
    except IntegrityError:
        # Another request took the name between the check and the save. Checking again tells the player so.
        response = allauth_views.signup(request)
    return response


def with_mail(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """The page exists only in an arena that can send mail."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: str) -> HttpResponseBase:
        if not settings.ARENA_SENDS_MAIL:
            raise Http404
        return view(request, **kwargs)

    return guarded
