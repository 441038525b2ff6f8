"""The read-only JSON API: its limits, its errors and its docs."""

import json
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import conditional_page
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from arena_site.api import contest_endpoints, gauntlet_endpoints
from arena_site.api.arena_endpoints import router
from arena_site.common.throttle import RateLimit, TooManyRequests
from arena_site.serving.errors import too_many_requests
from gladiators.rules.pasted_json import not_json
from gladiators.rules.problems import quoted

REQUESTS_A_MINUTE = 300


class RepeatedKey(ValueError):
    pass


class StrictParser(Parser):
    """Refuses a repeated key, of which a JSON reader would silently keep the last."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body: dict[str, Any] = json.loads(request.body, object_pairs_hook=self._without_repeats)
        return body

    @staticmethod
    def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).most_common(1):
            if count > 1:
                raise RepeatedKey(f"The key {quoted(key)} is repeated. Keep one of them.")
        return dict(pairs)


api = NinjaAPI(
    title="The Arena",
    version="1",
    urls_namespace="api",
    description=f"Read-only and open to all, up to {REQUESTS_A_MINUTE} requests a minute. Answers carry ETags.",
    docs=Swagger(settings={"validatorUrl": None}),  # The default sends the schema to another host.
    parser=StrictParser(),
)


def limited(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def counted(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        RateLimit(request, "api", REQUESTS_A_MINUTE).take()
        return view(request, **kwargs)

    return conditional_page(counted)


def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    faults = (f"{quoted(fault['loc'][-1])}: {fault['msg']}." for fault in error.errors[:5])
    return api.create_response(request, {"detail": " ".join(faults)}, status=400)


def refused(request: HttpRequest, error: Any) -> HttpResponse:
    cause = error.__cause__
    detail = str(cause if isinstance(cause, RepeatedKey) else error)
    if isinstance(cause, json.JSONDecodeError):
        detail = not_json(cause)
    return api.create_response(request, {"detail": detail}, status=error.status_code)


api.add_exception_handler(ValidationError, invalid)
api.add_exception_handler(HttpError, refused)
api.add_exception_handler(TooManyRequests, too_many_requests)  # type: ignore[arg-type]
api.add_decorator(limited, mode="view")
api.add_router("", router)
api.add_router("", contest_endpoints.router)
api.add_router("", gauntlet_endpoints.router)

urlpatterns = [path("", RedirectView.as_view(pattern_name="api:openapi-view")), path("", api.urls)]
