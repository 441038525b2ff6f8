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
from arena_site.pages.masthead import masthead_of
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
    bout = params.Switch()


class AgainQuery(params.QueryForm):
    bout = params.Switch()


@require_safe
@costly
def arrange(request: HttpRequest) -> HttpResponse:
    asked = ArrangeQuery.read(request.GET)
    bout = bool(asked["bout"])
    visible = Gladiator.objects.visible_to(request.user.pk).select_related("owner")
    first, second = (get_object_or_404(visible, pk=pk) if pk else None for pk in (asked["first"], asked["second"]))
    if first and second:
        return _stage(field.as_opponent(first), field.as_opponent(second), bout)
    if first and "anyone" in request.GET:
        return _stage(field.as_opponent(first), secrets.choice(field.the_field()), bout)

    search, rules = asked["q"], masthead_of(request).rules

    def address(usual: bool | None = None) -> str:
        """Lacks only the id of the gladiator picked for the empty corner. The reader's choice overrides the usual."""
        kind = usual if asked["bout"] is None else bout
        start = "?" if kind is None else f"?bout={kind:d}&"
        if first:
            return f"{start}first={first.pk}&second="
        return f"{start}second={second.pk}&first=" if second else f"{start}first="

    def choices(opponents: list[Opponent]) -> list[tuple[Opponent, str]]:
        return [(each, address(each.is_met_in_a_bout(rules) or None)) for each in opponents if each.gladiator]

    own = Gladiator.objects.filter(owner=request.user.pk or 0, record__withdrawn_in=None).order_by("-pk")
    context = {
        "title": "Arrange an exhibition",
        "chosen": first or second,
        "chosen_as": "first" if first else "second",
        "choice_address": address(),
        "bout": False if asked["bout"] is None and not rules.championship_rounds else asked["bout"],
        "search": search,
        "own": own.select_related("owner", "record")[:_MOST_OWN],
        "champions": [] if search else choices(field.champions()),
        "others": choices(field.named(search, _CHOICES_SHOWN) if search else field.the_field(_CHOICES_SHOWN)),
    }
    return render(request, "pages/arrange.html", context)


@posted_from("builder")
@costly
def from_builder(request: HttpRequest) -> HttpResponse:
    sheet = Sheet.from_post(request.POST)
    sheet.values["name"] = sheet.values["name"].strip() or "Your gladiator"
    if sheet.errors:
        return builder_page(request, sheet, WORKSHOP, refused=True)
    opponent = secrets.choice(field.the_field())
    return _stage(Opponent(sheet.review.build), opponent, opponent.is_met_in_a_bout(masthead_of(request).rules))


@require_safe
@costly
def again(request: HttpRequest, token: str) -> HttpResponse:
    match, bout = read_exhibition(token), AgainQuery.read(request.GET)["bout"]
    return redirect("exhibition", replace(match, seed=random_seed(), bout=match.bout if bout is None else bout).token())


def _stage(first: Opponent, second: Opponent, bout: bool) -> HttpResponse:
    luck, ids = (first.luck, second.luck), (first.public_id, second.public_id)
    return redirect("exhibition", Exhibition((first.build, second.build), random_seed(), luck, ids, bout).token())
