"""The list of battles, an exhibition's replay, and the charts and logs of both."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.request_type import Request
from arena_site.common.responses import lazily
from arena_site.common.throttle import costly
from combat.ceremonies import Introduction
from combat.models import Battle
from combat.replay import log_download, replay_page
from combat.replay_charts import charts_page, running_chances
from combat.replay_queries import exhibition_replay, stored_battle
from combat.rules.meetings import Kind
from combat.rules.odds import exact_odds

KIND_FILTERS = {
    "": gettext_lazy("Any kind"),
    Kind.TITLE: gettext_lazy("Title fights"),
    Kind.DISPUTE: gettext_lazy("Disputes"),
    Kind.ORDINARY: gettext_lazy("Ordinary"),
}


class BattlesQuery(params.QueryForm):
    kind = params.Choice(list(Kind))


@cached_for_visitors
@require_safe
def battles(request: Request) -> HttpResponse:
    kind = BattlesQuery.read(request.GET)["kind"]
    rows = Battle.objects.for_listing()
    context = {
        "title": _("All fights"),
        "description": _("Every fight in the arena, newest first."),
        "page": lazily(lambda: newest_first(rows.filter(kind=kind) if kind else rows, request.GET)),
        "kind": kind,
        "kinds": KIND_FILTERS,
    }
    return render(request, "combat/battles.html", context)


@cached_for_visitors
@require_safe
@costly
def battle_charts(request: Request, pk: int) -> HttpResponse:
    return charts_page(request, stored_battle(pk)[1])


@cached_for_visitors
@require_safe
@costly
def battle_chances(request: Request, pk: int) -> HttpResponse:
    return JsonResponse({"chances": running_chances(stored_battle(pk)[1].transcript)})


@cached_for_visitors
@require_safe
@costly
def battle_log(request: Request, pk: int, extension: str) -> HttpResponse:
    return log_download(stored_battle(pk)[1], extension)


@require_safe
@costly
def exhibition(request: Request, token: str) -> HttpResponse:
    replay = exhibition_replay(token)
    odds = exact_odds(*replay.transcript.builds, replay.transcript.luck, bout=replay.transcript.bout)
    heading = _("Exhibition with championship rounds") if replay.transcript.bout else _("Exhibition")
    introductions = [
        Introduction(each, each.record, each.motto) if each else Introduction() for each in replay.gladiators
    ]
    return replay_page(request, replay, heading, (odds.first, odds.second), introductions=introductions, token=token)


@require_safe
@costly
def exhibition_charts(request: Request, token: str) -> HttpResponse:
    return charts_page(request, exhibition_replay(token))


@require_safe
@costly
def exhibition_log(request: Request, token: str, extension: str) -> HttpResponse:
    return log_download(exhibition_replay(token), extension)
