from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from arena_site.common import params
from arena_site.pages.masthead import masthead_of


@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    """An open page asks with the hour it shows, and is told to reload once a later one has ended."""
    last = masthead_of(request).last_hour
    if last and last.number > (params.number(request.GET, "shown", lowest=0) or 0):
        return HttpResponseClientRefresh()
    return HttpResponse(status=204)
