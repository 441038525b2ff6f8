"""Answers a request to any builder: a GET opens it, and a POST presses one of its buttons."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from arena_site.common.request_type import Request
from arena_site.workshop import buttons, pending_builds, starting_builds
from arena_site.workshop.builder_page import page_for
from arena_site.workshop.purposes import Purpose


@require_http_methods(["GET", "HEAD", "POST"])
def build_for(request: Request, purpose: Purpose) -> HttpResponse:
    return buttons.press(request, purpose) if request.method == "POST" else _open(request, purpose)


def _open(request: Request, purpose: Purpose) -> HttpResponse:
    if sheet := starting_builds.sheet_asked_for(request, purpose.twist):
        return page_for(request, sheet, purpose)
    pending = pending_builds.latest_sheet(request, purpose.key)
    has_signed_in = "resume" in request.GET and request.user.is_authenticated
    is_to_save = has_signed_in and pending_builds.waits_to_be_saved(request, purpose.key)
    if pending and is_to_save and not purpose.would_replace(request):
        return buttons.save(request, pending.under(purpose.twist), purpose)
    return page_for(request, pending or purpose.opening_sheet(request), purpose, is_pending=bool(pending))
