"""Setting up an exhibition. Nothing is stored: the redirect's address is the battle."""

import secrets
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.posting import posted_from
from arena_site.common.throttle import costly
from arena_site.pages import field
from arena_site.pages.field import Opponent
from arena_site.pages.workshop import WORKSHOP
from combat.rules.exhibition import Exhibition
from combat.transcript import random_seed
from combat.views import read_exhibition
from gladiators.builder import builder_page
from gladiators.models import Gladiator
from gladiators.sheet import Sheet

_CHOICES_SHOWN = 12
_MOST_OWN = 120


class ArrangeQuery(params.QueryForm):
    first = params.Number()
    second = params.Number()
    q = params.Search()


@require_safe
@costly
def arrange(request: HttpRequest) -> HttpResponse:
    asked = ArrangeQuery.read(request.GET)
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner")
    first, second = (get_object_or_404(visible, pk=pk) if pk else None for pk in (asked["first"], asked["second"]))
    if first and second:
        return _stage(field.as_opponent(first), field.as_opponent(second))
    if first and "anyone" in request.GET:
        return _stage(field.as_opponent(first), secrets.choice(field.the_field()))

    search = asked["q"]
    own = Gladiator.objects.filter(owner=request.user.pk or 0, record__withdrawn_in=None).order_by("-pk")
    context = {
        "title": "Arrange an exhibition",
        "chosen": first or second,
        "chosen_as": "first" if first else "second",
        "choice_address": _choice_address(first, second),
        "search": search,
        "own": own.select_related("owner", "record")[:_MOST_OWN],
        "champions": [] if search else field.champions(),
        "others": field.named(search, _CHOICES_SHOWN) if search else field.the_field(_CHOICES_SHOWN),
    }
    return render(request, "pages/arrange.html", context)


def _choice_address(first: Gladiator | None, second: Gladiator | None) -> str:
    """Lacks only the id of the gladiator picked for the empty corner."""
    if first:
        return f"?first={first.pk}&second="
    return f"?second={second.pk}&first=" if second else "?first="


@posted_from("builder")
@costly
def from_builder(request: HttpRequest) -> HttpResponse:
    sheet = Sheet.from_post(request.POST)
    sheet.values["name"] = sheet.values["name"].strip() or "Your gladiator"
    if sheet.errors:
        return builder_page(request, sheet, WORKSHOP, refused=True)
    return _stage(Opponent(sheet.review.build), secrets.choice(field.the_field()))


@require_safe
@costly
def again(request: HttpRequest, token: str) -> HttpResponse:
    return redirect("exhibition", replace(read_exhibition(token), seed=random_seed()).token())


def _stage(first: Opponent, second: Opponent) -> HttpResponse:
    match = Exhibition(
        (first.build, second.build), random_seed(), (first.luck, second.luck), (first.public_id, second.public_id)
    )
    return redirect("exhibition", match.token())
