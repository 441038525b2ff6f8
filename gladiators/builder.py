"""The builder. Every button works as a plain form post; with htmx, only the part it changes is sent back.

It knows nothing of the league. A page that shows more beside it extends its template, and passes that as `template`.
"""

import uuid
from itertools import accumulate
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from arena_site.accounts.access import player_of
from arena_site.accounts.blocking import WordFilter
from arena_site.common import params
from arena_site.common.htmx import is_htmx
from arena_site.common.throttle import Allowance
from gladiators.censoring import censored
from gladiators.drafts import CannotSave, save_draft
from gladiators.models import Gladiator
from gladiators.rules import links
from gladiators.rules.build_file import LARGEST_FILE, read_fields
from gladiators.rules.costs import BUDGET, Bill, bill
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.starters import STARTERS
from gladiators.rules.validation import review
from gladiators.sheet import Sheet
from gladiators.views import build_download, share_link

BUILDER = "gladiators/builder.html"

_KEPT_SHEET = "kept_sheet"
_SIGN_UPS_A_MINUTE = 20
_STARTERS = {starter.key: starter.build for starter in STARTERS}


class OpeningQuery(params.QueryForm):
    copy = params.Number()
    start = params.Choice(_STARTERS)


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, template: str = BUILDER) -> HttpResponse:
    if request.method != "POST":
        return builder_page(request, _opening_sheet(request), template)
    sheet = Sheet.from_post(request.POST)
    action, _, key = request.POST.get("action", "check").partition(":")
    if action in ("signup", "login") or (action == "save" and not request.user.is_authenticated):
        return _keep_through_sign_in(request, "account_login" if action == "login" else "account_signup")
    if action == "save":
        sheet.refuse_blocked_words()
    if action in ("save", "download") and sheet.errors:
        return builder_page(request, sheet, template, refused=True)
    if action == "save":
        return _save(request, sheet, template)
    if action == "download":
        return build_download(sheet.review.build)
    if action == "import":
        return _import(request, sheet, template)
    return _edit(request, sheet, template, action, key)


@require_safe
@login_required
def edit_draft(request: HttpRequest, pk: int, template: str = BUILDER) -> HttpResponse:
    draft = get_object_or_404(Gladiator, pk=pk, owner=player_of(request))
    if not draft.is_draft:
        messages.info(request, "This build is locked. Copy it to make changes.")
        return redirect(draft)
    sheet = Sheet.of(draft.build, draft.motto)
    sheet.draft_id, sheet.copied_from_id, sheet.follows = draft.pk, draft.copied_from_id, draft.form_token
    return builder_page(request, sheet, template)


@require_POST
def running_total(request: HttpRequest) -> HttpResponse:
    sheet = Sheet.from_post(request.POST)
    return render(request, "gladiators/partials/live.html", _totals(request, sheet))


def original_of(request: HttpRequest, sheet: Sheet) -> Gladiator | None:
    if sheet.copied_from_id is None:
        return None
    return Gladiator.objects.visible_to(request.user.pk).filter(pk=sheet.copied_from_id).first()


def builder_page(request: HttpRequest, sheet: Sheet, template: str = BUILDER, **extra: Any) -> HttpResponse:
    name = sheet.review.build.name
    shared = "share" in request.GET
    context = _totals(request, sheet) | {
        "title": f"{name}: a build" if shared else "Build a gladiator",
        "description": f"Spend {BUDGET} points on {name if shared else 'a gladiator'}, with exact odds as you type.",
        "starters": STARTERS,
        "original": original_of(request, sheet),
        "largest_file": LARGEST_FILE,
    }
    return render(request, template, context | extra)


def _totals(request: HttpRequest, sheet: Sheet) -> dict[str, Any]:
    cost = bill(sheet.review.build)
    link = None if sheet.review.problems else share_link(request, sheet.review.build)
    return {"sheet": sheet, "bill": cost, "budget": BUDGET, "bar": _bar(cost), "share_link": link}


def _bar(cost: Bill) -> dict[str, Any]:
    spent = {trait.key: points for trait, points in cost.body}
    groups = {
        "attacks": cost.attack_cost,
        "dodging": spent["defense"] + spent["defiance"],
        "armor": spent["toughness"] + spent["resistance"] + spent["willpower"],
        "health": spent["health"],
        "regeneration": spent["regeneration"],
    }
    starts = accumulate(groups.values(), initial=0)
    parts = [(name, start, points) for (name, points), start in zip(groups.items(), starts, strict=False)]
    return {"width": max(cost.total, BUDGET), "parts": parts}


def _opening_sheet(request: HttpRequest) -> Sheet:
    if token := request.GET.get("share"):
        try:
            return Sheet.of(censored(links.shared_build(token), WordFilter()))
        except links.BadLink as error:
            raise params.BadParameter(str(error)) from None
    asked = OpeningQuery.read(request.GET)
    if pk := asked["copy"]:
        original = get_object_or_404(Gladiator.objects.visible_to(request.user.pk), pk=pk)
        sheet = Sheet.of(original.build)
        sheet.copied_from_id = pk
        return sheet
    if key := asked["start"]:
        return Sheet.of(_STARTERS[key])
    if kept := request.session.get(_KEPT_SHEET):
        if request.user.is_authenticated:
            messages.success(request, "Here is your build as you left it. Save it to keep it.")
        return Sheet.from_post(QueryDict(kept))
    return Sheet.blank()


def _keep_through_sign_in(request: HttpRequest, page: str) -> HttpResponse:
    Allowance(request, "keep", _SIGN_UPS_A_MINUTE).take()
    kept = request.POST.copy()
    for name in ("csrfmiddlewaretoken", "paste"):
        kept.pop(name, None)
    request.session[_KEPT_SHEET] = kept.urlencode()
    return redirect_to_login(reverse("builder"), reverse(page))


def _save(request: HttpRequest, sheet: Sheet, template: str) -> HttpResponse:
    if sheet.draft_id and Gladiator.objects.filter(pk=sheet.draft_id).exclude(owner=player_of(request)).exists():
        raise Http404
    try:
        pk = save_draft(player_of(request), sheet)
    except CannotSave as error:
        sheet.draft_id, sheet.token = None, uuid.uuid4()
        messages.error(request, str(error))
        return builder_page(request, sheet, template)
    request.session.pop(_KEPT_SHEET, None)
    messages.success(request, "Draft saved.")
    return redirect("gladiator", pk)


def _import(request: HttpRequest, sheet: Sheet, template: str) -> HttpResponse:
    upload, pasted = request.FILES.get("upload"), request.POST.get("paste", "")
    try:
        data = read_fields(upload.read(LARGEST_FILE + 1) if upload else pasted)
        if unusable := [problem for problem in review(data).problems if problem.field == "attacks"]:
            raise InvalidBuild(unusable)
    except InvalidBuild as error:
        return builder_page(request, sheet, template, import_error=str(error), pasted=pasted)
    sheet.load(data)
    if not sheet.errors:
        messages.success(request, "Build imported.")
    return builder_page(request, sheet, template, refused=bool(sheet.errors))


def _edit(request: HttpRequest, sheet: Sheet, template: str, action: str, key: str) -> HttpResponse:
    part = ""
    context: dict[str, object] = {}
    if action == "add":
        part, context = "attack", {"row": sheet.row(sheet.add_attack() or ""), "is_new": True}
    elif action == "remove":
        sheet.remove_attack(key)
    elif action == "suggest":
        sheet.suggest_name(key)
        part, context = "attack_name", {"row": sheet.row(key)}
    elif action == "rest":
        sheet.put_the_rest_in_health()
        part, context = "level", {"field": sheet.fields["health"]}
    if not is_htmx(request):
        return builder_page(request, sheet, template)
    has_part = part and all(context.values())
    response = render(request, f"gladiators/partials/{part}.html", context) if has_part else HttpResponse()
    return trigger_client_event(response, "sheet-changed", after="settle")
