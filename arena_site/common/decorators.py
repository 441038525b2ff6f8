"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

View = TypeVar("View", bound=Callable[..., HttpResponse])


def post_or_redirect_to(page: str) -> Callable[[View], View]:
    """Keeps a view for POST. A GET, as from the history or after signing in, is redirected to the named page."""

    def decorate(view: View) -> View:
        @wraps(view)
        @require_http_methods(["GET", "HEAD", "POST"])
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                return view(request, *args, **kwargs)
            return redirect(page, *([kwargs["pk"]] if "pk" in kwargs else args[:1]))

        return cast(View, guarded)

    return decorate


def cached_for_visitors(view: View) -> View:
    """Lets the page cache serve one copy to all who are not signed in, until `Arena.new_edition()` is called."""
    view.__dict__["cached_for"] = "visitors"
    return view


def cached_for_everyone(view: View) -> View:
    """Like `cached_for_visitors`, for a response that is also the same for every player."""
    view.__dict__["cached_for"] = "everyone"
    return view
