"""Stored battles and exhibitions."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.requests import Request
from arena_site.common.responses import lazily
from arena_site.common.throttle import costly
from combat.models import Battle
from combat.replay import charts_page, log_download, replay_page
from combat.rules.meetings import Kind
from combat.rules.odds import exact_odds
from combat.shows import exhibited, stored_battle
from combat.staging import Introduction

KIND_FILTERS = {"": "All", Kind.TITLE: "Title fights", Kind.DISPUTE: "Disputes", Kind.ORDINARY: "Ordinary"}


class BattlesQuery(params.QueryForm):
    kind = params.Choice(list(Kind))


@cached_for_visitors
@require_safe
def battles(request: Request) -> HttpResponse:
    kind = BattlesQuery.read(request.GET)["kind"]
    rows = Battle.objects.for_listing()
    context = {
        "title": "Battles",
        "description": "Every battle fought in the arena, newest first.",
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
def battle_log(request: Request, pk: int, form: str) -> HttpResponse:
    return log_download(stored_battle(pk)[1], form)


@require_safe
@costly
def exhibition(request: Request, token: str) -> HttpResponse:
    show = exhibited(token)
    odds = exact_odds(*show.transcript.builds, show.transcript.luck, bout=show.transcript.bout)
    billing = "Exhibition bout" if show.transcript.bout else "Exhibition"
    introductions = [
        Introduction(each, each.record, each.motto) if each else Introduction() for each in show.gladiators
    ]
    return replay_page(request, show, billing, (odds.first, odds.second), introductions=introductions, token=token)


@require_safe
@costly
def exhibition_charts(request: Request, token: str) -> HttpResponse:
    return charts_page(request, exhibited(token))


@require_safe
@costly
def exhibition_log(request: Request, token: str, form: str) -> HttpResponse:
    return log_download(exhibited(token), form)
