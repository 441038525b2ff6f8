"""The views that set up an exhibition. Nothing is stored: the URL that they redirect to holds the whole battle."""

import secrets
from dataclasses import dataclass, replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.hourly.status import status_of
from arena_site.workshop import opponent_queries
from arena_site.workshop.builder_page import page_for
from arena_site.workshop.opponent_queries import Opponent
from arena_site.workshop.purposes import ForTheArena
from combat.replay_queries import read_exhibition
from combat.rules.exhibition import Exhibition
from combat.transcript import random_seed
from gladiators.models import Gladiator
from gladiators.namesakes import with_namesakes_marked
from gladiators.sheet import Sheet

_CHOICES_SHOWN = 12
_MOST_OWN = 120


class ArrangeQuery(params.QueryForm):
    first = params.Number()
    second = params.Number()
    q = params.Search()
    bout = params.Switch()


class AgainQuery(params.QueryForm):
    bout = params.Switch()


@require_safe
@costly
def arrange(request: Request) -> HttpResponse:
    asked = ArrangeQuery.read(request.GET)
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner")
    first, second = (get_object_or_404(visible, pk=pk) if pk else None for pk in (asked["first"], asked["second"]))
    if first and second:
        return _stage(request, opponent_queries.as_opponent(first), opponent_queries.as_opponent(second), asked["bout"])
    if first and "anyone" in request.GET:
        return _stage(
            request, opponent_queries.as_opponent(first), secrets.choice(opponent_queries.the_field()), asked["bout"]
        )
    return _choosing_page(request, _Corners(first, second, asked["bout"]), asked["q"])


@dataclass(frozen=True, slots=True)
class _Corners:
    """The fighters that have been picked so far. At least one corner is still empty."""

    first: Gladiator | None
    second: Gladiator | None
    bout: bool | None
    """Whether to have championship rounds, or None if the reader has not chosen."""

    @property
    def query_start(self) -> str:
        """A query that lacks only the id for the empty corner."""
        start = "?" if self.bout is None else f"?bout={self.bout:d}&"
        if self.first:
            return f"{start}first={self.first.pk}&second="
        return f"{start}second={self.second.pk}&first=" if self.second else f"{start}first="


def _choosing_page(request: Request, corners: _Corners, search: str) -> HttpResponse:
    arena = status_of(request)
    own = Gladiator.objects.filter(owner=request.user.pk or 0, record__withdrawn_in=None).order_by("-pk")
    others = opponent_queries.named(search, _CHOICES_SHOWN) if search else opponent_queries.the_field(_CHOICES_SHOWN)
    if arena.hidden:  # They come in order of rank.
        others.sort(key=lambda each: each.build.name)
    context = {
        "title": _("Arrange an exhibition"),
        "chosen": corners.first or corners.second,
        "chosen_as": "first" if corners.first else "second",
        "choice_url": corners.query_start,
        "bout": False if corners.bout is None and not arena.rules.championship_rounds else corners.bout,
        "search": search,
        "own": with_namesakes_marked(own.select_related("owner", "record")[:_MOST_OWN]),
        "champions": [] if search else opponent_queries.champions(),
        "others": [each for each in others if each.gladiator],
    }
    return render(request, "workshop/arrange.html", context)


@post_or_redirect_to("builder")
def from_builder(request: Request) -> HttpResponse:
    sheet = ForTheArena().read(request.POST)
    sheet.rename(sheet.values["name"].strip() or _("Your gladiator"))
    if sheet.errors:
        return page_for(request, sheet, ForTheArena(), refused=True)
    return _against_anyone(request, sheet)


@costly
def _against_anyone(request: Request, sheet: Sheet) -> HttpResponse:
    return _stage(request, Opponent(sheet.review.build), secrets.choice(opponent_queries.the_field()), bout=None)


@require_safe
@costly
def again(request: Request, token: str) -> HttpResponse:
    exhibition, bout = read_exhibition(token), AgainQuery.read(request.GET)["bout"]
    if bout is not None:
        exhibition = replace(exhibition, bout=bout)
    return redirect("exhibition", replace(exhibition, seed=random_seed()).token())


def _stage(request: Request, first: Opponent, second: Opponent, bout: bool | None) -> HttpResponse:
    """Unless `bout` says, a champion's fight has championship rounds. It is decided here, so that no link tells."""
    arena = status_of(request)
    first, second = (
        each.without_a_title() if each.gladiator and each.gladiator in arena.hidden else each
        for each in (first, second)
    )
    if bout is None:
        bout = first.is_met_in_a_bout(arena.rules) or second.is_met_in_a_bout(arena.rules)
    luck, ids = (first.luck, second.luck), (first.public_id, second.public_id)
    return redirect("exhibition", Exhibition((first.build, second.build), random_seed(), luck, ids, bout=bout).token())
