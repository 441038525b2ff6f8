"""What the builder is open for."""

from abc import ABC, abstractmethod
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from arena_site.accounts.access import player_of
from arena_site.common.requests import Request
from arena_site.workshop import pins
from arena_site.workshop.field import Opponent
from gladiators.drafts import DraftChanged, save_draft
from gladiators.models import Gladiator
from gladiators.rules.costs import BUDGET
from gladiators.rules.twists import OPEN, Twist
from gladiators.sheet import Sheet


class Purpose(ABC):
    template: str
    address: str
    """Where the form posts. Its `total/` answers as the player types."""
    twist: Twist
    is_for_a_named_player = False
    """Then a new account would be of no use."""
    locked: frozenset[str] = frozenset()
    """The fields that its twist leaves no choice in, which the page leaves out. "attacks" is how many there are."""
    is_for_oneself = False
    """Nobody else ever sees the build, so it takes no account, and any names will do."""
    is_sealed = False
    """Then a build that anyone could guess is a poor one, and the main button asks first."""

    @property
    def key(self) -> str:
        """Marks its builds among those that a visitor carries through signing in."""
        return self.address

    @property
    def address_after_signing_in(self) -> str:
        return f"{self.address}?resume=1"

    def page_address(self, sheet: Sheet) -> str:
        """Where the same kind of page can be had without a post, for Back and reload."""
        return self.address

    def read(self, post: QueryDict) -> Sheet:
        return Sheet.from_post(post).under(self.twist)

    def opponents(self, request: Request) -> list[Opponent]:
        """The particular ones that the build is meant to beat, if there are any."""
        return []

    def signs_in_first(self, request: Request) -> bool:
        """Whether the main button leads to signing in, since signing up is closed to this visitor or of no use."""
        is_visitor = not request.user.is_authenticated
        return is_visitor and (self.is_for_a_named_player or not get_adapter().is_open_for_signup(request))

    def would_replace(self, request: Request) -> bool:
        """Then a build that comes through signing in is shown first, since the visitor could not know of the other."""
        return False

    @abstractmethod
    def opening_sheet(self, request: Request) -> Sheet: ...

    @abstractmethod
    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        """What its template needs beside the form, with the page's title."""

    @abstractmethod
    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        """The main button, for a player whose sheet has no errors. Raises CannotSave."""


class ForTheArena(Purpose):
    """The main button saves a draft."""

    key = ""
    template = "workshop/workshop.html"
    twist = OPEN

    def __init__(self) -> None:
        self.address = reverse("builder")

    @property
    def address_after_signing_in(self) -> str:
        return reverse("resume_build")

    def page_address(self, sheet: Sheet) -> str:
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
        return {
            "title": f"{shared}: a build" if shared else "Build a gladiator",
            "description": f"Spend {BUDGET} points on {shared or 'a gladiator'}, with exact odds as you type.",
            "original": original,
            "forebear": sheet.heir_of_id and own.entered().filter(pk=sheet.heir_of_id).first(),
            "offers_styles": not (sheet.draft_id or sheet.copied_from_id or shared),
        }

    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        player = player_of(request)
        if sheet.draft_id and Gladiator.objects.filter(pk=sheet.draft_id).exclude(owner=player).exists():
            raise DraftChanged("opened under another account", status=404)
        pk = save_draft(player, sheet)
        messages.success(request, "Draft saved.", extra_tags="saved")
        return redirect("gladiator", pk)


def original_of(request: Request, sheet: Sheet) -> Gladiator | None:
    if sheet.copied_from_id is None:
        return None
    return Gladiator.objects.visible_to(request.user.pk).filter(pk=sheet.copied_from_id).first()
