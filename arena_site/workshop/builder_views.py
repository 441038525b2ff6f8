"""The builder's views. A `Purpose` says what it is open for, and every button works as a plain form post."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.requests import Request
from arena_site.workshop import buttons, pending_builds, pins, starting_builds
from arena_site.workshop.builder_page import page_for, total_for
from arena_site.workshop.odds_panels import odds_panel
from arena_site.workshop.purposes import ForTheArena, Purpose
from gladiators.ownership import own_gladiator
from gladiators.sheet import Sheet


def builder(request: Request) -> HttpResponse:
    # Without JavaScript, Enter in the search for an opponent comes here as Enter in any field does.
    if request.POST.get("action") == "check" and request.POST.get("rival") and not request.htmx:
        return odds_panel(request)
    if request.method == "GET" and "pin" in request.GET:
        return pins.follow_link(request)
    return build_for(request, ForTheArena())


@require_http_methods(["GET", "HEAD", "POST"])
def build_for(request: Request, purpose: Purpose) -> HttpResponse:
    return buttons.press(request, purpose) if request.method == "POST" else _open(request, purpose)


@require_safe
@login_required
def edit_draft(request: Request, pk: int) -> HttpResponse:
    draft = own_gladiator(request, pk)
    if draft is None:
        return redirect("builder")
    if not draft.is_draft:
        messages.info(request, _("This build is locked. Copy it to make changes."))
        return redirect(draft)
    sheet = Sheet.of(draft.build, draft.motto)
    sheet.draft_id = draft.pk
    sheet.follows = draft.form_token
    sheet.copied_from_id = draft.copied_from_id
    sheet.heir_of_id = draft.heir_of_id
    return page_for(request, sheet, ForTheArena())


@post_or_redirect_to("builder")
def running_total(request: Request) -> HttpResponse:
    return total_for(request, ForTheArena())


def _open(request: Request, purpose: Purpose) -> HttpResponse:
    if sheet := starting_builds.sheet_asked_for(request, purpose.twist):
        return page_for(request, sheet, purpose)
    pending = pending_builds.latest_sheet(request, purpose.key)
    has_signed_in = "resume" in request.GET and request.user.is_authenticated
    is_to_save = has_signed_in and pending_builds.waits_to_be_saved(request, purpose.key)
    if pending and is_to_save and not purpose.would_replace(request):
        return buttons.save(request, pending.under(purpose.twist), purpose)
    return page_for(request, pending or purpose.opening_sheet(request), purpose, is_pending=bool(pending))
