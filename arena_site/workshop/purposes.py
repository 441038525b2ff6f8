"""What the builder is open for: a draft for the arena here, and contests and lessons in their own packages."""

from abc import ABC, abstractmethod
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from arena_site.accounts.access import player_of
from arena_site.common.request_type import Request
from arena_site.workshop import pins
from arena_site.workshop.opponent_queries import Opponent
from gladiators.draft_saving import DraftChanged, save_draft
from gladiators.models import Gladiator
from gladiators.rules.costs import BUDGET
from gladiators.rules.twists import OPEN, Twist
from gladiators.sheet import Sheet


class Purpose(ABC):
    template: str
    url: str
    """The path that the form posts to. Its `total/` answers as the player types."""
    twist: Twist
    is_for_a_named_player = False
    """Whether only one existing player may use the page, so that signing up would be of no use."""
    locked: frozenset[str] = frozenset()
    """The fields that its twist leaves no choice in, which the page leaves out. "attacks" is how many there are."""
    is_for_oneself = False
    """Whether the build stays private for good, so that it needs no account and any names will do."""
    is_sealed = False
    """Whether the build is hidden from opponents, so that the main button asks before sealing a ready-made one."""

    @property
    def key(self) -> str:
        """Marks this purpose's builds among those that wait for a visitor to sign in."""
        return self.url

    @property
    def url_after_signing_in(self) -> str:
        return f"{self.url}?resume=1"

    def page_url(self, sheet: Sheet) -> str:
        """Returns where the same kind of page can be had without a post, for Back and reload."""
        return self.url

    def read(self, post: QueryDict) -> Sheet:
        return Sheet.from_post(post).under(self.twist)

    def opponents(self, request: Request) -> list[Opponent]:
        """Returns the particular opponents that the build is meant to beat, if there are any."""
        return []

    def signs_in_first(self, request: Request) -> bool:
        """Whether the main button leads to signing in, since signing up is closed to this visitor or of no use."""
        is_visitor = not request.user.is_authenticated
        return is_visitor and (self.is_for_a_named_player or not get_adapter().is_open_for_signup(request))

    def would_replace(self, request: Request) -> bool:
        """Whether saving would replace an entry. If so, a build that waited through a sign-in is shown first."""
        return False

    @abstractmethod
    def opening_sheet(self, request: Request) -> Sheet: ...

    @abstractmethod
    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        """Returns what its template needs beside the form, with the page's title."""

    @abstractmethod
    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        """Does what the main button does, for a sheet with no errors. Raises CannotSave."""


class ForTheArena(Purpose):
    """Building for the arena itself, where the main button saves a draft."""

    key = ""
    template = "workshop/workshop.html"
    twist = OPEN

    def __init__(self) -> None:
        self.url = reverse("builder")

    @property
    def url_after_signing_in(self) -> str:
        return reverse("resume_build")

    def page_url(self, sheet: Sheet) -> str:
        if sheet.draft_id:
            return reverse("edit_draft", args=[sheet.draft_id])
        if sheet.heir_of_id:
            return reverse("builder", query={"heir": sheet.heir_of_id})
        return reverse("builder", query={"copy": sheet.copied_from_id} if sheet.copied_from_id else None)

    def opponents(self, request: Request) -> list[Opponent]:
        return pins.pinned(request)

    def opening_sheet(self, request: Request) -> Sheet:
        return Sheet.blank()

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        original, own = original_of(request, sheet), Gladiator.objects.filter(owner=request.user.pk or 0)
        shared = (original or sheet.review.build).name if "share" in request.GET else ""
        description = _("Spend %(budget)s points on a gladiator, with exact odds as you type.")
        return {
            "title": _("%(name)s: a build") % {"name": shared} if shared else _("Build a gladiator"),
            "description": description % {"budget": BUDGET},
            "original": original,
            "forebear": sheet.heir_of_id and own.entered().filter(pk=sheet.heir_of_id).first(),
            "offers_styles": not (sheet.draft_id or sheet.copied_from_id or shared),
        }

    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        player = player_of(request)
        if sheet.draft_id and Gladiator.objects.filter(pk=sheet.draft_id).exclude(owner=player).exists():
            raise DraftChanged(_("That draft has been opened under another account."), status=404)
        pk = save_draft(player, sheet)
        messages.success(request, _("Draft saved."), extra_tags="saved")
        return redirect("gladiator", pk)


def original_of(request: Request, sheet: Sheet) -> Gladiator | None:
    if sheet.copied_from_id is None:
        return None
    return Gladiator.objects.visible_to(request.user.pk).filter(pk=sheet.copied_from_id).first()
