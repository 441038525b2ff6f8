"""The two pages that list a player's gladiators: their own, and their public one."""

from collections import defaultdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.accounts.access import player_of, players_only
from arena_site.accounts.models import Player, PlayerReport
from arena_site.accounts.spelling import name_key
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.contests.models import NoChallenges
from arena_site.hourly.coming_withdrawals import ComingWithdrawals
from arena_site.hourly.models import SealedPlan, Standing
from arena_site.hourly.owner_overview import forebear_stays, orders_for_the_owner
from arena_site.hourly.rules.orders import MOST_IN_ARENA, MOST_RISING, rising
from arena_site.hourly.rules.scoreboards import Board
from arena_site.laurels.player_laurels import laurels_of
from arena_site.player_pages.trophies import cabinet_of, with_trophy_counts
from gladiators.models import Gladiator, Stage
from gladiators.name_reports import report_page
from gladiators.namesakes import with_namesakes_marked


@require_safe
@login_required
def stable(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    orders, turned_down = defaultdict(list), {}
    for order in orders_for_the_owner(gladiator__owner=player):
        if order.hour_id is None:
            orders[order.gladiator_id].append(order)
        else:
            turned_down[order.gladiator_id] = order
    context: dict[str, Any] = _gladiators_of(request, player) | {"title": _("My gladiators"), "most": MOST_IN_ARENA}
    drafts = (
        player.gladiators.exclude(stage=Stage.ENTERED).select_related("heir_of").annotate(can_succeed=forebear_stays())
    )
    context["drafts"] = with_namesakes_marked(drafts.order_by("-stage", "-pk"))
    context["rising"] = len(rising({each.pk: each.record.career.fights for each in context["fighting"]}))
    context["most_rising"] = MOST_RISING
    for gladiator in [*context["fighting"], *context["drafts"]]:
        gladiator.pending_orders, gladiator.refused = orders[gladiator.pk], turned_down.get(gladiator.pk)
    return render(request, "player_pages/stable.html", context)


@cached_for_visitors
@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    refusal = NoChallenges.objects.filter(player=request.user.pk or 0, challenger=OuterRef("pk"))
    players = with_trophy_counts(Player.objects.annotate(is_refused=Exists(refusal)), request.user.pk or 0)
    player = get_object_or_404(players, name_key=name_key(name), has_left=False)
    context = {
        "title": player.username,
        "description": _("See the trophies and gladiators of %(name)s.") % {"name": player.username},
        "player": player,
        "cabinet": cabinet_of(player, request.user.pk or 0),
        "laurels": laurels_of(player, request.user.pk or 0),
    }
    return render(request, "player_pages/player.html", context | _gladiators_of(request, player))


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def report(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(Player, name_key=name_key(name), has_left=False)
    return report_page(request, PlayerReport, "player_pages/report.html", player.get_absolute_url(), player=player)


def _gladiators_of(request: HttpRequest, player: Player) -> dict[str, Any]:
    entered: QuerySet[Gladiator] = player.gladiators.filter(stage=Stage.ENTERED).select_related("record", "honors")
    own_plan = SealedPlan.objects.unspent().filter(gladiator=OuterRef("pk"), gladiator__owner=request.user.pk or 0)
    in_the_arena = entered.filter(record__withdrawn_in=None).annotate(has_a_plan=Exists(own_plan))
    fighting: list[Any] = list(in_the_arena.order_by("pk"))
    lines = Standing.objects.of_gladiators(fighting)
    leavers = ComingWithdrawals()
    for gladiator in fighting:
        gladiator.line = lines.get((Board.OVERALL, gladiator.pk))
        gladiator.change = gladiator.line and leavers.change_to(gladiator.line)
    return {
        "fighting": fighting,
        "player_line": next((line for line in lines.values() if line.board == Board.PLAYERS), None),
        "page": newest_first(entered.exclude(record__withdrawn_in=None), request.GET, size=12),
    }
