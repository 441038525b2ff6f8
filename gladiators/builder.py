"""The builder. Every button works as a plain form post; with htmx, only the part it changes is sent back.

It knows nothing of the league. A page that shows more beside it extends its template, and passes that as `template`.
"""

from itertools import accumulate
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import reswap, trigger_client_event

from arena_site.accounts.access import player_of
from arena_site.accounts.blocking import WordFilter
from arena_site.common import params
from arena_site.common.htmx import is_htmx
from arena_site.common.posting import posted_from
from arena_site.common.throttle import Allowance
from gladiators import carrying
from gladiators.censoring import censored
from gladiators.drafts import CannotSave, DraftChanged, save_draft
from gladiators.models import Gladiator
from gladiators.rules import links
from gladiators.rules.build import Build
from gladiators.rules.build_file import LARGEST_FILE, read_build
from gladiators.rules.costs import BUDGET, Bill, bill
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.starters import STARTERS
from gladiators.sheet import Sheet
from gladiators.undoing import replaced_in, with_latest
from gladiators.views import build_download, own_gladiator, share_link

BUILDER = "gladiators/builder.html"

_SIGN_UPS_A_MINUTE = 20
_STARTERS = {starter.key: starter.build for starter in STARTERS}


class OpeningQuery(params.QueryForm):
    copy = params.Number()
    start = params.Choice(_STARTERS)


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, template: str = BUILDER) -> HttpResponse:
    if request.method != "POST":
        if sheet := _sheet_asked_for(request):
            return builder_page(request, sheet, template)
        carried = carrying.carried(request)
        return builder_page(request, carried or Sheet.blank(), template, is_carried=bool(carried))
    sheet = Sheet.from_post(request.POST)
    action, _, key = request.POST.get("action", "check").partition(":")
    if action == "save":
        sheet.refuse_blocked_words()
    if action in ("save", "download") and sheet.errors:
        return builder_page(request, sheet, template, refused=True)
    if action in ("signup", "login") or (action == "save" and not request.user.is_authenticated):
        return _keep_through_sign_in(request, sheet, action)
    if action == "save":
        return _save(request, sheet, template)
    if action == "download":
        return build_download(sheet.review.build)
    if action == "import":
        return _import(request, sheet, template)
    if action == "start" and key in _STARTERS:
        return _replace(request, sheet, template, _STARTERS[key], f"You are starting from {_STARTERS[key].name}.")
    if action == "undo":
        return _undo(request, sheet, template, key)
    if action == "discard":
        carrying.put_down(request, sheet)
        return redirect("builder")
    return _edit(request, sheet, template, action, key)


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
        "replaced": replaced_in(request.POST),
        "pasted": request.POST.get("paste", ""),
        "address": _own_address(sheet),
        "largest_file": LARGEST_FILE,
    }
    return render(request, template, context | extra)


def _own_address(sheet: Sheet) -> str:
    """Where the same kind of page can be had without a post, for Back and reload."""
    if sheet.draft_id:
        return reverse("edit_draft", args=[sheet.draft_id])
    return reverse("builder", query={"copy": sheet.copied_from_id} if sheet.copied_from_id else None)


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


def _sheet_asked_for(request: HttpRequest) -> Sheet | None:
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
    return Sheet.of(_STARTERS[asked["start"]]) if asked["start"] else None


def _keep_through_sign_in(request: HttpRequest, sheet: Sheet, action: str) -> HttpResponse:
    Allowance(request, "keep", _SIGN_UPS_A_MINUTE).take()
    if not sheet.is_untouched:
        carrying.carry(request, sheet, to_save=action == "save")
    was_signed_out = action == "save" and (sheet.draft_id or request.POST.get("player"))
    if was_signed_out:
        messages.info(request, "You are signed out. Sign in, and your build will be saved.")
    page = "account_login" if action == "login" or was_signed_out else "account_signup"
    return redirect_to_login(reverse("resume_build"), reverse(page))


def _save(request: HttpRequest, sheet: Sheet, template: str) -> HttpResponse:
    player, status = player_of(request), 200
    try:
        if sheet.draft_id and Gladiator.objects.filter(pk=sheet.draft_id).exclude(owner=player).exists():
            status = 404
            raise DraftChanged("opened under another account")
        pk = save_draft(player, sheet)
    except CannotSave as error:
        if isinstance(error, DraftChanged):
            carrying.put_down(request, sheet)
            sheet.detach()
        messages.error(request, str(error))
        response = builder_page(request, sheet, template)
        response.status_code = status
        return response
    carrying.put_down(request, sheet)
    messages.success(request, "Draft saved.", extra_tags="saved")
    return redirect("gladiator", pk)


def _import(request: HttpRequest, sheet: Sheet, template: str) -> HttpResponse:
    upload = request.FILES.get("upload")
    try:
        build = read_build(upload.read(LARGEST_FILE + 1) if upload else request.POST.get("paste", ""), to_save=True)
    except InvalidBuild as error:
        return builder_page(request, sheet, template, import_error=str(error))
    return _replace(request, sheet, template, build, "Build imported.", pasted="")


def _replace(request: HttpRequest, sheet: Sheet, template: str, build: Build, news: str, **extra: Any) -> HttpResponse:
    replaced = with_latest(sheet, replaced_in(request.POST))
    sheet.load(build.to_data())
    return builder_page(request, sheet, template, news=news, replaced=replaced, **extra)


def _undo(request: HttpRequest, sheet: Sheet, template: str, place: str) -> HttpResponse:
    earlier = {str(index): each for index, each in enumerate(replaced_in(request.POST))}
    wanted = earlier.pop(place, None)
    if wanted is None:
        raise params.BadParameter("There is nothing to undo.")
    replaced = with_latest(sheet, list(earlier.values()))
    return builder_page(request, wanted.sheet, template, news="That is undone.", replaced=replaced, is_undone=True)


def _edit(request: HttpRequest, sheet: Sheet, template: str, action: str, key: str) -> HttpResponse:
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
    elif action == "rest":
        sheet.put_the_rest_in_health()
        part, context = "level", {"field": sheet.fields["health"]}
    if not is_htmx(request):
        return builder_page(request, sheet, template, removed=context.get("removed"))
    if part and all(context.values()):
        response = render(request, f"gladiators/partials/{part}.html", context)
    else:
        response = reswap(HttpResponse(), "none")
    return trigger_client_event(response, "sheet-changed", after="settle")
