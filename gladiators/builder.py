"""The builder. Every button works as a plain form post; with htmx, only the part it changes is sent back.

It knows nothing of the league or of contests. A page that shows more extends its template, and passes that as
`template` or, if it builds for something else than the arena, in a `Purpose`.
"""

from itertools import accumulate
from random import Random
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import reswap, trigger_client_event

from arena_site.common import params
from arena_site.common.htmx import is_htmx
from arena_site.common.posting import posted_from
from arena_site.common.throttle import Allowance
from gladiators import carrying, starting
from gladiators.drafts import CannotSave, DraftChanged
from gladiators.purposes import BUILDER, ForTheArena, Purpose
from gladiators.rules.build import Build
from gladiators.rules.build_file import read_build
from gladiators.rules.costs import Bill, bill
from gladiators.rules.fitting import fitted
from gladiators.rules.looks import Look
from gladiators.rules.pastes import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild
from gladiators.sheet import Sheet
from gladiators.undoing import before_tying, kept_by, replaced_in, with_latest
from gladiators.views import build_download, own_gladiator, share_link

_SIGN_UPS_A_MINUTE = 100
_TIED = "Every attack now has the first one's levels."


@require_http_methods(["GET", "HEAD", "POST"])
def build_for(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    if request.method != "POST":
        return _open(request, purpose)
    sheet = purpose.read(request.POST)
    action, _, key = request.POST.get("action", "check").partition(":")
    if action == "save":
        sheet.refuse_blocked_words()
    if action in ("save", "download") and sheet.errors:
        return page_for(request, sheet, purpose, refused=True)
    if action in ("signup", "login") or (action == "save" and not request.user.is_authenticated):
        return _keep_through_sign_in(request, sheet, purpose, action)
    if action == "save":
        return _save(request, sheet, purpose)
    if action == "download":
        return build_download(sheet.review.build)
    if action == "import":
        return _import(request, sheet, purpose)
    if action == "start" and (style := starting.picked_style(sheet, key)):
        return _replace(request, sheet, purpose, style.build, f"{style.label}. {style.summary}")
    if action == "own" and (build := starting.picked_own(request)):
        return _replace(request, sheet, purpose, build, f"You are starting from {build.name}.")
    if action == "fit" and sheet.attacks:
        return _replace(request, sheet, purpose, fitted(sheet.review.build, purpose.twist), "It has been made to fit.")
    if action == "undo":
        return _undo(request, sheet, purpose, key)
    if action == "discard":
        carrying.put_down(request, sheet)
        return redirect(purpose.address)
    return _edit(request, sheet, purpose, action, key)


@require_safe
@login_required
def edit_draft(request: HttpRequest, pk: int, template: str = BUILDER) -> HttpResponse:
    draft = own_gladiator(request, pk)
    if draft is None:
        return redirect("builder")
    if not draft.is_draft:
        messages.info(request, "This build is locked. Copy it to make changes.")
        return redirect(draft)
    sheet = Sheet.of(draft.build, draft.motto)
    sheet.draft_id, sheet.copied_from_id, sheet.follows = draft.pk, draft.copied_from_id, draft.form_token
    return builder_page(request, sheet, template)


@posted_from("builder")
def running_total(request: HttpRequest) -> HttpResponse:
    return total_for(request, ForTheArena())


def total_for(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    return render(request, "gladiators/partials/live.html", _totals(request, purpose.read(request.POST)))


def builder_page(request: HttpRequest, sheet: Sheet, template: str = BUILDER, **extra: Any) -> HttpResponse:
    return page_for(request, sheet, ForTheArena(template), **extra)


def page_for(request: HttpRequest, sheet: Sheet, purpose: Purpose, **extra: Any) -> HttpResponse:
    context = _totals(request, sheet.under(purpose.twist)) | {
        "purpose": purpose,
        "starters": starting.styles_for(sheet),
        "replaced": kept_by(request.POST),
        "news": _TIED if before_tying(request.POST) else "",
        "pasted": request.POST.get("paste", ""),
        "address": purpose.page_address(sheet),
        "largest_file": LARGEST_FILE,
        "words_for_tying": _TIED,
    }
    return render(request, purpose.template, context | purpose.context(request, sheet) | extra)


def _totals(request: HttpRequest, sheet: Sheet) -> dict[str, Any]:
    cost = bill(sheet.review.build, sheet.twist.budget)
    link = None if sheet.review.problems else share_link(request, sheet.review.build)
    return {"sheet": sheet, "bill": cost, "budget": cost.budget, "bar": _bar(cost), "share_link": link}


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
    return {"width": max(cost.total, cost.budget), "parts": parts}


def _open(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    if sheet := starting.sheet_asked_for(request, purpose.twist):
        return page_for(request, sheet, purpose)
    carried = carrying.carried(request, purpose.key)
    has_signed_in = "resume" in request.GET and request.user.is_authenticated
    is_to_save = has_signed_in and carrying.waits_to_be_saved(request, purpose.key)
    if carried and is_to_save and not purpose.would_replace(request):
        return _save(request, carried.under(purpose.twist), purpose)
    return page_for(request, carried or purpose.opening_sheet(request), purpose, is_carried=bool(carried))


def _keep_through_sign_in(request: HttpRequest, sheet: Sheet, purpose: Purpose, action: str) -> HttpResponse:
    Allowance(request, "keep", _SIGN_UPS_A_MINUTE).take()
    if action == "save" or not sheet.is_untouched:
        try:
            carrying.carry(request, sheet, action == "save", purpose.key)
        except CannotSave as error:
            messages.error(request, str(error))
            return page_for(request, sheet, purpose, refused=bool(sheet.errors))
    was_signed_out = action == "save" and (sheet.draft_id or request.POST.get("player"))
    if was_signed_out:
        messages.info(request, "You are signed out. Sign in, and your build will be saved.")
    has_an_account = action == "login" or was_signed_out or (action == "save" and purpose.is_for_a_named_player)
    page = "account_login" if has_an_account else "account_signup"
    return redirect_to_login(purpose.address_after_signing_in, reverse(page))


def _save(request: HttpRequest, sheet: Sheet, purpose: Purpose) -> HttpResponse:
    try:
        response = purpose.save(request, sheet)
    except CannotSave as error:
        if isinstance(error, DraftChanged):
            carrying.put_down(request, sheet)
            sheet.detach()
        messages.error(request, str(error))
        response = page_for(request, sheet, purpose, is_turned_down=True)
        response.status_code = error.status
        return response
    carrying.put_down(request, sheet)
    return response


def _import(request: HttpRequest, sheet: Sheet, purpose: Purpose) -> HttpResponse:
    upload = request.FILES.get("upload")
    try:
        build = read_build(upload.read(LARGEST_FILE + 1) if upload else request.POST.get("paste", ""), to_save=True)
    except InvalidBuild as error:
        return page_for(request, sheet, purpose, import_error=str(error))
    return _replace(request, sheet, purpose, build, "Build imported.", pasted="")


def _replace(
    request: HttpRequest, sheet: Sheet, purpose: Purpose, build: Build, news: str, **extra: Any
) -> HttpResponse:
    replaced = with_latest(sheet, kept_by(request.POST))
    sheet.load(build.to_data())
    sheet.offer_look(build.look)
    return page_for(request, sheet, purpose, news=news, replaced=replaced, **extra)


def _undo(request: HttpRequest, sheet: Sheet, purpose: Purpose, place: str) -> HttpResponse:
    earlier = {str(index): each for index, each in enumerate(replaced_in(request.POST))}
    wanted = earlier.pop(place, None)
    if wanted is None:
        raise params.BadParameter("There is nothing to undo.")
    replaced = with_latest(sheet, list(earlier.values()))
    return page_for(request, wanted.sheet, purpose, news="That is undone.", replaced=replaced, is_undone=True)


def _edit(request: HttpRequest, sheet: Sheet, purpose: Purpose, action: str, key: str) -> HttpResponse:
    part = ""
    context: dict[str, Any] = {}
    if action == "add":
        part, context = "attack", {"row": sheet.row(sheet.add_attack() or ""), "is_new": True}
    elif action == "remove":
        part, context = "removed", {"removed": sheet.remove_attack(key)}
    elif action == "restore":
        part, context = "attack", {"row": sheet.row(sheet.restore_attack(key) or ""), "is_back": True}
    elif action == "suggest":
        sheet.suggest_name(key)
        part, context = "attack_name", {"row": sheet.row(key)}
    elif action == "shuffle":
        sheet.dress(Look.shuffled(Random()))
        part, context = "look", {"sheet": sheet}
    elif action == "rest":
        sheet.put_the_rest_in_health()
        part, context = "level", {"field": sheet.fields["health"]}
    if not is_htmx(request):
        new_row = context["row"] if action == "add" else None
        return page_for(request, sheet, purpose, removed=context.get("removed"), new_row=new_row)
    if part and all(context.values()):
        response = render(request, f"gladiators/partials/{part}.html", context | {"purpose": purpose})
    else:
        response = reswap(HttpResponse(), "none")
    return trigger_client_event(response, "sheet-changed", after="settle")
