"""What each of the builder's buttons does. It posts `action` as its name, or as "name:key"."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import reswap, trigger_client_event

from arena_site.common import params
from arena_site.common.request_type import Request
from arena_site.common.throttle import RateLimit
from arena_site.workshop import pending_builds, starting_builds
from arena_site.workshop.builder_page import costly_if_large, page_for
from arena_site.workshop.purposes import Purpose
from arena_site.workshop.undo_history import brought_back, kept_by, replaced_in, with_latest
from gladiators import sheet_edits
from gladiators.budget_messages import out_of_points
from gladiators.draft_saving import CannotSave, DraftChanged
from gladiators.rules.build import Build
from gladiators.rules.build_file import read_build
from gladiators.rules.looks import Look
from gladiators.rules.pasted_json import LARGEST_FILE
from gladiators.rules.problems import InvalidBuild
from gladiators.rules.twist_fitting import fitted, fitted_by_health, ready_made
from gladiators.rules.twists import Twist
from gladiators.sharing import build_download
from gladiators.sheet import Sheet

_SIGN_UPS_A_MINUTE = 100

Edit = Callable[[Sheet, str], dict[str, Any]]
"""An edit changes the sheet, and returns the context of the one partial that shows the change."""


def press(request: Request, purpose: Purpose) -> HttpResponse:
    name, _colon, key = request.POST.get("action", "").partition(":")
    sheet = purpose.read(request.POST)
    if name in _WHOLE_PAGES:
        return _WHOLE_PAGES[name](request, sheet, purpose, key)
    part, edit = _EDITS.get(name, ("", lambda sheet, key: {}))
    context = edit(sheet, key)
    if not request.htmx:
        new_row = context["row"] if name == "add" else None
        return page_for(
            request, sheet, purpose, removed=context.get("removed"), new_row=new_row, stopped=context.get("stopped")
        )
    if part and all(context.values()):
        context |= {"purpose": purpose, "opponents": purpose.opponents(request)}
        response = render(request, f"workshop/partials/{part}.html", context)
    else:
        response = reswap(HttpResponse(), "none")
    return trigger_client_event(response, "sheet-changed", after="settle")


def save(request: Request, sheet: Sheet, purpose: Purpose) -> HttpResponse:
    try:
        response = purpose.save(request, sheet)
    except CannotSave as error:
        if isinstance(error, DraftChanged):
            pending_builds.forget(request, sheet)
            sheet.detach()
        messages.error(request, str(error))
        response = page_for(request, sheet, purpose, is_turned_down=True)
        response.status_code = error.status
        return response
    pending_builds.forget(request, sheet)
    return response


def _main_button(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    if not purpose.is_for_oneself:
        sheet.refuse_blocked_words()
    if sheet.errors:
        return page_for(request, sheet, purpose, refused=True)
    if purpose.is_sealed and key != "anyway" and (style := ready_made(sheet.review.build, purpose.twist)):
        return page_for(request, sheet, purpose, untouched_style=style)
    if request.user.is_authenticated or purpose.is_for_oneself:
        return save(request, sheet, purpose)
    was_signed_out = bool(sheet.draft_id or request.POST.get("player"))
    if refusal := _keep_for_sign_in(request, sheet, purpose, to_save=True):
        return refusal
    if was_signed_out:
        messages.info(request, _("You are signed out. Sign in, and your build will be saved."))
    page = "account_login" if was_signed_out or purpose.signs_in_first(request) else "account_signup"
    return redirect_to_login(purpose.url_after_signing_in, reverse(page))


def _go_to(page: str, request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    refusal = _keep_for_sign_in(request, sheet, purpose, to_save=False)
    return refusal or redirect_to_login(purpose.url_after_signing_in, reverse(page))


def _keep_for_sign_in(request: Request, sheet: Sheet, purpose: Purpose, to_save: bool) -> HttpResponse | None:
    """Returns the page that says why, if the build cannot wait for the visitor to sign in."""
    RateLimit(request, "keep", _SIGN_UPS_A_MINUTE).take()
    try:
        if to_save or not sheet.is_untouched:
            pending_builds.remember(request, sheet, to_save, purpose.key)
    except CannotSave as error:
        messages.error(request, str(error))
        return page_for(request, sheet, purpose, refused=bool(sheet.errors))
    return None


def _discard(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    pending_builds.forget(request, sheet)
    return redirect(purpose.url)


def _download(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    return page_for(request, sheet, purpose, refused=True) if sheet.errors else build_download(sheet.review.build)


def _pick_style(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    if style := starting_builds.picked_style(sheet, key):
        return _replace(
            request,
            sheet,
            purpose,
            style.build,
            _("%(style)s: %(summary)s") % {"style": style.label, "summary": style.summary},
        )
    return page_for(request, sheet, purpose)


def _pick_own(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    if build := starting_builds.picked_own(request, request.POST):
        return _replace(request, sheet, purpose, build, _("You are starting from %(name)s.") % {"name": build.name})
    return page_for(request, sheet, purpose)


def _pick_best(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    if not (own := starting_builds.picked_own(request, QueryDict(key))):
        return page_for(request, sheet, purpose)
    build = _made_to_fit(request, fitted, own, purpose.twist)
    news = _("You are starting from %(name)s.") if build == own else _("This is %(name)s, made to fit.")
    return _replace(request, sheet, purpose, build, news % {"name": own.name})


def _fit(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    if sheet.attacks:
        way = fitted_by_health if sheet.has_the_rest_in_health else fitted
        build = _made_to_fit(request, way, sheet.review.build, purpose.twist)
        return _replace(request, sheet, purpose, build, _("It has been made to fit."))
    return page_for(request, sheet, purpose)


def _made_to_fit(request: Request, way: Callable[[Build, Twist], Build], build: Build, twist: Twist) -> Build:
    return costly_if_large(len(build.attacks), lambda request: way(build, twist))(request)


def _import(request: Request, sheet: Sheet, purpose: Purpose, key: str) -> HttpResponse:
    upload = request.FILES.get("upload")
    try:
        build = read_build(upload.read(LARGEST_FILE + 1) if upload else request.POST.get("paste", ""), to_save=True)
    except InvalidBuild as error:
        return page_for(request, sheet, purpose, import_error=str(error))
    return _replace(request, sheet, purpose, build, _("The build is imported."), pasted="")


def _replace(request: Request, sheet: Sheet, purpose: Purpose, build: Build, news: str, **extra: Any) -> HttpResponse:
    replaced = with_latest(sheet, kept_by(request.POST))
    sheet_edits.replace_build(sheet, build)
    return page_for(request, sheet, purpose, news=news, replaced=replaced, **extra)


def _bring_back(request: Request, sheet: Sheet, purpose: Purpose, query: str) -> HttpResponse:
    news, replaced = _("It is back, in place of what was here."), with_latest(sheet, kept_by(request.POST))
    return page_for(request, brought_back(query, sheet), purpose, news=news, replaced=replaced)


def _undo(request: Request, sheet: Sheet, purpose: Purpose, place: str) -> HttpResponse:
    earlier = {str(index): each for index, each in enumerate(replaced_in(request.POST))}
    wanted = earlier.pop(place, None)
    if wanted is None:
        raise params.BadParameter(_("There is nothing to undo."))
    replaced = with_latest(sheet, list(earlier.values()))
    return page_for(
        request, wanted.in_place_of(sheet), purpose, news=_("That is undone."), replaced=replaced, is_undone=True
    )


def _add_attack(sheet: Sheet, key: str) -> dict[str, Any]:
    return {"row": sheet.row(sheet_edits.add_attack(sheet) or ""), "is_new": True}


def _remove_attack(sheet: Sheet, key: str) -> dict[str, Any]:
    return {"removed": sheet_edits.remove_attack(sheet, key)}


def _restore_attack(sheet: Sheet, receipt: str) -> dict[str, Any]:
    return {"row": sheet.row(sheet_edits.restore_attack(sheet, receipt) or ""), "is_back": True}


def _suggest_name(sheet: Sheet, key: str) -> dict[str, Any]:
    sheet_edits.suggest_attack_name(sheet, key)
    return {"row": sheet.row(key)}


def _shuffle(sheet: Sheet, key: str) -> dict[str, Any]:
    sheet.dress(Look.shuffled(Random()))
    return {"sheet": sheet}


def _step(by: int, sheet: Sheet, key: str) -> dict[str, Any]:
    if sheet_edits.step_level(sheet, key, by):
        return {}
    return {"stopped": next(words for level, words in out_of_points(sheet) if level != key.rpartition("-")[2])}


_WHOLE_PAGES: dict[str, Callable[[Request, Sheet, Purpose, str], HttpResponse]] = {
    "save": _main_button,
    "login": partial(_go_to, "account_login"),
    "signup": partial(_go_to, "account_signup"),
    "discard": _discard,
    "download": _download,
    "import": _import,
    "start": _pick_style,
    "own": _pick_own,
    "best": _pick_best,
    "fit": _fit,
    "bring": _bring_back,
    "undo": _undo,
}
# With htmx, only the partial that is named here is sent back.
_EDITS: dict[str, tuple[str, Edit]] = {
    "add": ("attack", _add_attack),
    "remove": ("removed", _remove_attack),
    "restore": ("attack", _restore_attack),
    "suggest": ("attack_name", _suggest_name),
    "shuffle": ("look", _shuffle),
    "raise": ("", partial(_step, 1)),
    "lower": ("", partial(_step, -1)),
}
