"""An open page keeps asking, with the hour that it shows, whether a later one has ended."""

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from arena_site.common import params
from arena_site.hourly.status import status_of


class PollQuery(params.QueryForm):
    shown = params.Number(lowest=0, initial=0)
    paused = params.Number(lowest=0, highest=1)


def hours_ended_since_shown(request: HttpRequest) -> int:
    """Counts the hours since the page was rendered. It is below 0 if the arena has been restored from a backup."""
    shown: int = PollQuery.read(request.GET)["shown"]
    return status_of(request).hour_number - shown


def pause_has_changed(request: HttpRequest) -> bool:
    return PollQuery.read(request.GET)["paused"] not in (None, status_of(request).paused)


def reload_if_stale(request: HttpRequest) -> HttpResponse:
    is_old = hours_ended_since_shown(request) > 0 or pause_has_changed(request)
    return HttpResponseClientRefresh() if is_old else HttpResponse(status=204)
