"""An open page keeps asking, with the hour that it shows, whether a later one has ended."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from arena_site.common import params
from arena_site.hourly.masthead import masthead_of


class PulseQuery(params.QueryForm):
    shown = params.Number(lowest=0, initial=0)
    paused = params.Number(lowest=0, highest=1)


def hours_ended_since_shown(request: HttpRequest) -> int:
    """Below 0 if the arena has been put back to a backup."""
    shown: int = PulseQuery.read(request.GET)["shown"]
    return masthead_of(request).hour_number - shown


def pause_has_changed(request: HttpRequest) -> bool:
    return PulseQuery.read(request.GET)["paused"] not in (None, masthead_of(request).paused)


@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    is_old = hours_ended_since_shown(request) > 0 or pause_has_changed(request)
    return HttpResponseClientRefresh() if is_old else HttpResponse(status=204)
