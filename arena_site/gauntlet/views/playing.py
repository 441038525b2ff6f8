"""The addresses at which a run is begun and carried on. Each shows the run as it stands, or takes a choice."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.common.tokens import new_token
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


@require_safe
@never_cache
def practice(request: Request) -> HttpResponse:
    """Leads to the practice run that is under way, or else to a new one's address, which a reload then keeps."""
    run = Reader.of(request).runs.for_practice().first()
    return redirect(run) if run and not run.is_over else redirect("gauntlet_start_practice", new_token())


@_shows_or_takes
@never_cache
def start_practice(request: Request, key: str) -> HttpResponse:
    reader = Reader.of(request)
    if stored := Run.objects.filter(key=key).first():
        if not reader.owns(stored):  # A friend who was sent this address gets a run of their own.
            return redirect("gauntlet_practice")
        return take_choice(request, reader, stored) if request.method == "POST" else redirect(stored)
    run = costly(lambda _request: services.new_practice_run(reader, key))(request)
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
