"""The addresses at which a run is begun and carried on. Each shows the run as it stands, or takes a choice."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.gauntlet import services
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.views.choosing import choice_page, take_choice
from arena_site.gauntlet.views.ending import ending_page, gone, public_page

_shows_or_takes = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def today(request: Request) -> HttpResponse:
    reader, gauntlet = Reader.of(request), Gauntlet.objects.open().first()
    if gauntlet is None:
        return redirect("gauntlet_practice")
    if run := reader.run_at(gauntlet):
        return redirect(run)
    return choice_page(request, reader, services.new_daily_run(reader, gauntlet))


@_shows_or_takes
@never_cache
def start_the_day(request: Request, number: int) -> HttpResponse:
    """The form names its day, so a gift is never taken from the next day's offer."""
    reader, gauntlet = Reader.of(request), get_object_or_404(Gauntlet, pk=number)
    if request.method != "POST":
        return redirect("gauntlet")
    return take_choice(request, reader, reader.run_at(gauntlet) or services.new_daily_run(reader, gauntlet))


@_shows_or_takes
@never_cache
def practice(request: Request) -> HttpResponse:
    """Leads to the practice run that is under way, or else shows a new one's first choice."""
    reader = Reader.of(request)
    last = reader.runs.for_practice().first()
    if last and (not last.is_over or request.POST.get("run") == last.key):
        return take_choice(request, reader, last) if request.method == "POST" else redirect(last)
    run = _next_practice_run(request, reader, last)
    return take_choice(request, reader, run) if request.method == "POST" else choice_page(request, reader, run)


@_shows_or_takes
@never_cache
def run_page(request: Request, key: str) -> HttpResponse:
    """Anyone but its runner sees only its wins and losses, so this is also the address to share."""
    reader, run = Reader.of(request), Run.objects.select_related("gauntlet", "owner").filter(key=key).first()
    if run is None:
        return gone(request)
    if request.method == "POST":
        return take_choice(request, reader, run)
    if not reader.owns(run):
        return public_page(request, run)
    return ending_page(request, run) if run.is_over else choice_page(request, reader, run)


@costly
def _next_practice_run(request: Request, reader: Reader, last: Run | None) -> Run:
    return services.new_practice_run(reader, after=last)
