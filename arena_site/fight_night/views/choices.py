"""The views that save a plan or a pick as it is tapped."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from arena_site.accounts.access import page_before, player_of, players_only
from arena_site.common import params
from arena_site.common.decorators import post_or_redirect_to
from arena_site.common.request_type import Request
from arena_site.fight_night import services
from arena_site.fight_night.coming_night import ComingNight
from arena_site.fight_night.planners import planners_for
from arena_site.hourly.status import status_of
from combat.rules.plans import HALVES, Choice
from gladiators.rules.build import AttackType
from titles.rules.classes import CLASSES


class PlanForm(params.QueryForm):
    gladiator = params.Number(initial=0)
    strike = params.Choice(list(AttackType))
    guard = params.Choice(list(AttackType))
    after_night = params.Number(lowest=0, initial=0)


class PickForm(params.QueryForm):
    weight_class = params.Choice(CLASSES)
    first = params.Number(initial=0)
    second = params.Number(initial=0)
    winner = params.Number()
    after_night = params.Number(lowest=0, initial=0)


@post_or_redirect_to("plans")
@players_only
def seal_plan(request: Request) -> HttpResponse:
    player, sent = player_of(request), PlanForm.read(request.POST)
    gladiator = get_object_or_404(player.gladiators, pk=sent["gladiator"])
    choice = Choice(*(AttackType(sent[half]) if sent[half] else None for half in HALVES))
    try:
        services.seal_plan(player, gladiator, choice, sent["after_night"])
    except services.Refused as refusal:
        return _refused(request, refusal)
    if not request.htmx:
        messages.success(
            request, _("Your plan is sealed.") if choice.halves else _("You have left the plan to chance.")
        )
        return redirect(_page_to_return_to(request))
    arena = status_of(request)
    planners = planners_for(player.pk, ComingNight.cached(arena), arena)
    planner = next((each for each in planners if each.gladiator == gladiator), None)
    return render(request, "fight_night/partials/plan_status.html", {"planner": planner})


@post_or_redirect_to("fight_night")
@players_only
def pick(request: Request) -> HttpResponse:
    player, sent = player_of(request), PickForm.read(request.POST)
    weight_class, winner = sent["weight_class"], sent["winner"]
    try:
        if winner is None:
            services.take_back_pick(player, weight_class, sent["after_night"])
        else:
            loser = sent["second"] if winner == sent["first"] else sent["first"]
            services.make_pick(player, weight_class, winner, loser, sent["after_night"])
    except services.Refused as refusal:
        return _refused(request, refusal)
    if not request.htmx:
        return redirect(f"{_page_to_return_to(request)}#coming-{weight_class}")
    states = ComingNight.cached(status_of(request)).picks_of(player.pk)
    state = next((each for each in states if each.title.weight_class == weight_class), None)
    return render(request, "fight_night/partials/pick_status.html", {"state": state})


def _refused(request: Request, refusal: services.Refused) -> HttpResponse:
    """Draws the page again, so that it shows what is stored and not what was tapped."""
    messages.error(request, str(refusal))
    page = _page_to_return_to(request)
    return HttpResponseClientRedirect(page) if request.htmx else redirect(page)


def _page_to_return_to(request: Request) -> str:
    return page_before(request) or reverse("fight_night")
