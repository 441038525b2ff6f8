"""Carries a visitor's builds through signing in, and saves those that they asked to save."""

from dataclasses import dataclass, replace
from hashlib import sha256
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.core.cache import cache
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.throttle import RateLimit, TooManyRequests
from gladiators.drafts import CannotSave, DraftChanged, save_draft
from gladiators.sheet import Sheet

MOST_CARRIED = 5
"""One for each tab."""
LARGEST_CARRIED = 72_000
"""Bytes, as a form is posted. It is room for the most attacks, each with the longest name in emoji."""

_CARRIED_A_DAY = 1_000_000
_KEPT = "kept_sheet"  # each on a line, as a form would post it
_SAVED = "saved_draft"
_SECOND_CLICK_SECONDS = 60


@dataclass(frozen=True, slots=True)
class _Load:
    sheet: Sheet
    to_save: bool = False
    player_id: int | None = None
    """Whose it is, if they were signed in when they began it."""
    purpose: str = ""
    """Its key. A build for anything but the arena is saved by its own page."""

    def to_line(self) -> str:
        marks = {"action": "save" * self.to_save, "player": self.player_id or "", "purpose": self.purpose}
        return f"{self.sheet.to_query()}&{urlencode(marks)}"


def carry(request: HttpRequest, sheet: Sheet, to_save: bool, purpose: str = "") -> None:
    """It takes the place of what the same form sent before, unless that was another build, and was to be saved."""
    size = len(sheet.to_query())
    if size > LARGEST_CARRIED:
        raise CannotSave("This build holds more text than any legal one, so it cannot wait for you. Shorten it.")
    try:
        RateLimit(request, "carried", _CARRIED_A_DAY, seconds=86400).take(size)
    except TooManyRequests:
        raise CannotSave("No more builds can wait here today. Download this one, sign in, and import it.") from None
    others = [
        load
        for load in _read(request.session.get(_KEPT, ""))
        if load.sheet.token != sheet.token or (load.to_save and load.sheet.to_query() != sheet.to_query())
    ]
    _keep(request, [*others, _Load(sheet, to_save, params.number(request.POST, "player"), purpose)][-MOST_CARRIED:])


def carried(request: HttpRequest, purpose: str = "") -> Sheet | None:
    load = _latest(request, purpose)
    return load.sheet if load else None


def waits_to_be_saved(request: HttpRequest, purpose: str) -> bool:
    load = _latest(request, purpose)
    return bool(load and load.to_save)


def put_down(request: HttpRequest, sheet: Sheet) -> None:
    if _KEPT in request.session:
        _keep(request, [load for load in _read(request.session[_KEPT]) if load.sheet.token != sheet.token])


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
        is_theirs = load.player_id in (None, user.pk)
        if load.purpose:
            unsaved.append(replace(load, to_save=load.to_save and is_theirs))
            continue
        if load.to_save and is_theirs and _saved(request, user, load.sheet):
            continue
        if not user.gladiators.filter(pk=load.sheet.draft_id or 0).exists():
            load.sheet.detach()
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
            pk, fate = save_draft(player, sheet), "is saved as a new draft, and the old one is left as it is"
    except CannotSave as error:
        messages.error(request, f"Your build is not saved, and waits in the workshop. {error}")
        return False
    request.session[_SAVED] = pk
    messages.success(request, f"{sheet.review.build.name} {fate}.", extra_tags="saved")
    return True


def _latest(request: HttpRequest, purpose: str) -> _Load | None:
    return next((load for load in _read(request.session.get(_KEPT, ""))[::-1] if load.purpose == purpose), None)


def _read(kept: str) -> list[_Load]:
    return [
        _Load(
            Sheet.from_post(form), form.get("action") == "save", params.number(form, "player"), form.get("purpose", "")
        )
        for form in map(QueryDict, kept.splitlines())
    ]


def _keep(request: HttpRequest, loads: list[_Load]) -> None:
    if loads:
        request.session[_KEPT] = "\n".join(load.to_line() for load in loads)
    else:
        request.session.pop(_KEPT, None)
