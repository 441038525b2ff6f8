from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

View = TypeVar("View", bound=Callable[..., HttpResponse])


def posted_from(page: str) -> Callable[[View], View]:
    """For an address that only takes posts. Opened from the history or after signing in, it leads to the named page."""

    def decorate(view: View) -> View:
        @wraps(view)
        @require_http_methods(["GET", "HEAD", "POST"])
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST":
                return view(request, *args, **kwargs)
            return redirect(page, *([kwargs["pk"]] if "pk" in kwargs else args[:1]))

        return cast(View, guarded)

    return decorate
