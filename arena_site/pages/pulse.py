"""An open page keeps asking, with the hour that it shows, whether a later one has ended."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from arena_site.common import params
from arena_site.pages.masthead import masthead_of


class PulseQuery(params.QueryForm):
    shown = params.Number(lowest=0, initial=0)


def hours_ended_since_shown(request: HttpRequest) -> int:
    """Below 0 if the arena has been put back to a backup."""
    shown: int = PulseQuery.read(request.GET)["shown"]
    return masthead_of(request).hour_number - shown


@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    return HttpResponseClientRefresh() if hours_ended_since_shown(request) > 0 else HttpResponse(status=204)
