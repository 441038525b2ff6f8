"""Keeps a visitor's builds in the session while they sign in, and then saves those that they asked to save."""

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
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.throttle import RateLimit, TooManyRequests
from gladiators.draft_saving import CannotSave, DraftChanged, save_draft
from gladiators.rules.twists import OPEN
from gladiators.sheet import Sheet

MOST_PENDING = 5
"""A visitor may have a build pending in each of several tabs."""
LARGEST_PENDING = 72_000
"""The most bytes of one build as it is posted. It is room for the most attacks, each with the longest name in emoji."""

_BYTES_A_DAY = 1_000_000
_PENDING_KEY = "kept_sheet"  # Each build is on a line of its own, as a form would post it.
_SAVED_KEY = "saved_draft"
_SECOND_CLICK_SECONDS = 60


@dataclass(frozen=True, slots=True)
class _PendingBuild:
    sheet: Sheet
    to_save: bool = False
    player_id: int | None = None
    """The player whose build it is, if they were signed in when they began it."""
    purpose: str = ""
    """The key of its `Purpose`. A build for anything but the arena is saved by its own page."""

    def to_line(self) -> str:
        action = "save" if self.to_save else ""
        marks = {"action": action, "player": self.player_id or "", "purpose": self.purpose}
        return f"{self.sheet.to_query()}&{urlencode(marks)}"


def remember(request: HttpRequest, sheet: Sheet, to_save: bool, purpose: str = "") -> None:
    """Replaces what the same form sent before, unless that was another build, and was to be saved."""
    size = len(sheet.to_query())
    if size > LARGEST_PENDING:
        raise CannotSave(_("This build is too long to keep while you sign in. Shorten it."))
    try:
        RateLimit(request, "carried", _BYTES_A_DAY, seconds=86400).take(size)
    except TooManyRequests:
        message = _("No more builds can be kept for you today. Download this one, sign in, and import it.")
        raise CannotSave(message) from None
    others = [
        build
        for build in _read(request.session.get(_PENDING_KEY, ""))
        if build.sheet.token != sheet.token or (build.to_save and build.sheet.to_query() != sheet.to_query())
    ]
    latest = _PendingBuild(sheet, to_save, params.number(request.POST, "player"), purpose)
    _write(request, [*others, latest][-MOST_PENDING:])


def latest_sheet(request: HttpRequest, purpose: str = "") -> Sheet | None:
    build = _latest(request, purpose)
    return build.sheet if build else None


def waits_to_be_saved(request: HttpRequest, purpose: str) -> bool:
    build = _latest(request, purpose)
    return bool(build and build.to_save)


def forget(request: HttpRequest, sheet: Sheet) -> None:
    if _PENDING_KEY in request.session:
        _write(request, [build for build in _read(request.session[_PENDING_KEY]) if build.sheet.token != sheet.token])


@receiver(user_logged_in)
def save_on_sign_in(request: HttpRequest, user: Player, **kwargs: object) -> None:
    # The first click of two ends the session that the second one comes with.
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    key = f"carried:{user.pk}:{sha256(cookie.encode(errors='replace')).hexdigest()}"
    kept = request.session.get(_PENDING_KEY) or cache.get(key)
    if not kept:
        return
    cache.add(key, kept, _SECOND_CLICK_SECONDS)
    unsaved = []
    for build in _read(kept):
        is_theirs = build.player_id in (None, user.pk)
        if build.purpose:
            unsaved.append(replace(build, to_save=build.to_save and is_theirs))
            continue
        if build.to_save and is_theirs and _try_to_save(request, user, build.sheet.under(OPEN)):
            continue
        if not user.gladiators.filter(pk=build.sheet.draft_id or 0).exists():
            build.sheet.detach()
        unsaved.append(_PendingBuild(build.sheet))
    _write(request, unsaved)


@require_safe
def resume(request: HttpRequest) -> HttpResponse:
    """Follows a sign-in from the builder, and leads to the draft that was saved or back to the builder."""
    saved = request.session.pop(_SAVED_KEY, None)
    return redirect("gladiator", saved) if saved else redirect("builder")


def _try_to_save(request: HttpRequest, player: Player, sheet: Sheet) -> bool:
    try:
        try:
            pk = save_draft(player, sheet)
            message = _("%(name)s is saved.")
        except DraftChanged:
            sheet.draft_id = sheet.follows = None
            pk = save_draft(player, sheet)
            message = _("%(name)s is saved as a new draft, beside the old one.")
    except CannotSave as error:
        messages.error(request, _("Your build is not saved, and waits in the builder. %(cause)s") % {"cause": error})
        return False
    request.session[_SAVED_KEY] = pk
    messages.success(request, message % {"name": sheet.review.build.name}, extra_tags="saved")
    return True


def _latest(request: HttpRequest, purpose: str) -> _PendingBuild | None:
    return next(
        (build for build in _read(request.session.get(_PENDING_KEY, ""))[::-1] if build.purpose == purpose), None
    )


def _read(kept: str) -> list[_PendingBuild]:
    return [
        _PendingBuild(
            sheet=Sheet.from_post(form),
            to_save=form.get("action") == "save",
            player_id=params.number(form, "player"),
            purpose=form.get("purpose", ""),
        )
        for form in map(QueryDict, kept.splitlines())
    ]


def _write(request: HttpRequest, builds: list[_PendingBuild]) -> None:
    if builds:
        request.session[_PENDING_KEY] = "\n".join(build.to_line() for build in builds)
    else:
        request.session.pop(_PENDING_KEY, None)
