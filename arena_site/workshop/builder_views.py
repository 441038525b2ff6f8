"""The builder's views. A `Purpose` says what it is open for, and every button works as a plain form post."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.request_type import Request
from arena_site.workshop import pins
from arena_site.workshop.builder_page import page_for, total_for
from arena_site.workshop.builder_requests import build_for
from arena_site.workshop.odds_panels import odds_panel
from arena_site.workshop.purposes import ForTheArena
from gladiators.ownership import own_gladiator
from gladiators.sheet import Sheet


def builder(request: Request) -> HttpResponse:
    # Without JavaScript, Enter in the search for an opponent comes here as Enter in any field does.
    if request.POST.get("action") == "check" and request.POST.get("rival") and not request.htmx:
        return odds_panel(request)
    if request.method == "GET" and "pin" in request.GET:
        return pins.follow_link(request)
    return build_for(request, ForTheArena())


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
