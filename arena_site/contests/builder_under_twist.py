"""The builder under a twist, which contests, the puzzle and lessons share."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy

from arena_site.common.request_type import Request
from arena_site.common.responses import lazily
from arena_site.common.throttle import RateLimit, TooManyRequests, costly
from arena_site.contests.models import Contest, Entry
from arena_site.contests.services.sealed_entries import Refused
from arena_site.hourly.status import status_of
from arena_site.workshop.builder_page import total_for
from arena_site.workshop.builder_requests import build_for
from arena_site.workshop.odds_panels import odds_against, panel_for
from arena_site.workshop.opponent_queries import Opponent
from arena_site.workshop.purposes import Purpose
from arena_site.workshop.starting_builds import best_of
from gladiators.draft_saving import CannotSave
from gladiators.models import Gladiator
from gladiators.namesakes import with_namesakes_marked
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twist_fitting import starters_for
from gladiators.sheet import Sheet

_SEALS_A_MINUTE = 30
_PAST_CUPS = 2
_PAST_ENTRIES = 16


class UnderATwist(Purpose):
    """What building for a contest and for a trial have in common."""

    template = "contests/entering.html"
    is_sealed = True
    not_kept: str | Promise = gettext_lazy("Your entry is not sealed.")

    @abstractmethod
    def keep(self, request: Request, sheet: Sheet) -> HttpResponse: ...

    def save(self, request: Request, sheet: Sheet) -> HttpResponse:
        try:
            RateLimit(request, "seal", _SEALS_A_MINUTE).take()
            return self.keep(request, sheet)
        except (CannotSave, TooManyRequests) as error:
            raise CannotSave(f"{self.not_kept} {error}") from None

    def opening_sheet(self, request: Request) -> Sheet:
        return Sheet.from_stock(with_invented_names(self.opening_build(), Random()))

    def opening_build(self) -> Build:
        """Picks a ready-made build at random, or an entry that was sealed unchanged would be easy to guess."""
        return Random().choice(starters_for(self.twist)).build

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        own = Gladiator.objects.filter(owner=request.user.pk or 0).order_by("-pk")
        context: dict[str, Any] = {"twist": self.twist}
        context["own_builds"] = lazily(lambda: with_namesakes_marked(own)) if request.user.is_authenticated else []
        context["best_own"] = best_of(request.user.pk) if self.is_sealed else None
        # It is lazy, since the template needs it only for a build that was kept through a sign-in.
        context["would_replace"] = partial(self.would_replace, request)
        try:
            self.check_may_enter(request)
        except Refused as error:
            context["obstacle"] = str(error)
        return context

    def check_may_enter(self, request: Request) -> None:
        """Raises what sealing would, so that nobody builds for nothing."""

    def odds(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        cups = Contest.objects.filter(daily=True, twist_key=self.twist.key).drawn().exclude(winner=None).order_by("-pk")
        past = Entry.objects.revealed().filter(contest__in=cups[:_PAST_CUPS]).order_by("rank", "pk")[:_PAST_ENTRIES]
        builds = [starter.build for starter in starters_for(self.twist)] + [entry.build for entry in past]
        opponents = [Opponent(build, is_of_a_contest=True) for build in builds]
        return odds_against(sheet, opponents, status_of(request).rules) | {"has_past_entries": bool(past)}

    def serve(self, request: Request, part: str) -> HttpResponse:
        """Answers with the page, or with the `part` of it that is updated as the player types."""
        if not part:
            return build_for(request, self)
        if request.method != "POST":
            return redirect(self.url)
        return total_for(request, self) if part == "total" else panel_for(request, self, "odds", costly(self.odds))


def builder_routes(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    """Returns the routes for a view that calls `UnderATwist.serve`: its page, and the parts that are updated."""
    return [
        path(route, view, name=name),
        *(path(f"{route}{part}/", view, {"part": part}) for part in ("total", "odds")),
    ]
