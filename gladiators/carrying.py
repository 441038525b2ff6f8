"""Carries a visitor's builds through signing in, and saves those that they asked to save."""

from dataclasses import dataclass
from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.core.cache import cache
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from gladiators.drafts import CannotSave, DraftChanged, save_draft
from gladiators.sheet import Sheet

MOST_CARRIED = 5
"""One for each tab."""

_KEPT = "kept_sheet"  # each on a line, as a form would post it
_SAVED = "saved_draft"
_SECOND_CLICK_SECONDS = 60


@dataclass(frozen=True, slots=True)
class _Load:
    sheet: Sheet
    to_save: bool = False


def carry(request: HttpRequest, sheet: Sheet, to_save: bool) -> None:
    _keep(request, [*_all_but(request, sheet), _Load(sheet, to_save)][-MOST_CARRIED:])


def carried(request: HttpRequest) -> Sheet | None:
    loads = _read(request.session.get(_KEPT, ""))
    return loads[-1].sheet if loads else None


def put_down(request: HttpRequest, sheet: Sheet) -> None:
    if _KEPT in request.session:
        _keep(request, _all_but(request, sheet))


@receiver(user_logged_in)
def arrive(request: HttpRequest, user: Player, **_: object) -> None:
    # The first click of two ends the session that the second one comes with.
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    key = f"carried:{user.pk}:{sha256(cookie.encode(errors='replace')).hexdigest()}"
    kept = request.session.get(_KEPT) or cache.get(key)
    if not kept:
        return
    cache.add(key, kept, _SECOND_CLICK_SECONDS)
    unsaved = []
    for load in _read(kept):
        if load.sheet.draft_id and not user.gladiators.filter(pk=load.sheet.draft_id).exists():
            load.sheet.draft_id = load.sheet.follows = None
        if not (load.to_save and _saved(request, user, load.sheet)):
            unsaved.append(_Load(load.sheet))
    _keep(request, unsaved)


@require_safe
def resume(request: HttpRequest) -> HttpResponse:
    """Where signing in from the builder leads."""
    saved = request.session.pop(_SAVED, None)
    return redirect("gladiator", saved) if saved else redirect("builder")


def _saved(request: HttpRequest, player: Player, sheet: Sheet) -> bool:
    try:
        try:
            pk, fate = save_draft(player, sheet), "is saved"
        except DraftChanged:
            sheet.draft_id = sheet.follows = None
            pk, fate = save_draft(player, sheet), "is saved as a new draft, since the old one had changed"
    except CannotSave as error:
        messages.error(request, f"Your build is not saved, and waits in the workshop. {error}")
        return False
    request.session[_SAVED] = pk
    messages.success(request, f"{sheet.review.build.name} {fate}.")
    return True


def _read(kept: str) -> list[_Load]:
    forms = [QueryDict(line) for line in kept.splitlines()]
    return [_Load(Sheet.from_post(form), form.get("action") == "save") for form in forms]


def _all_but(request: HttpRequest, sheet: Sheet) -> list[_Load]:
    return [load for load in _read(request.session.get(_KEPT, "")) if load.sheet.token != sheet.token]


def _keep(request: HttpRequest, loads: list[_Load]) -> None:
    if loads:
        request.session[_KEPT] = "\n".join(load.sheet.to_query() + "&action=save" * load.to_save for load in loads)
    else:
        request.session.pop(_KEPT, None)
