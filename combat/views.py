"""Stored battles and exhibitions."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from arena_site.accounts.blocking import WordFilter
from arena_site.common import params
from arena_site.common.paging import newest_first
from arena_site.common.requests import Request
from arena_site.common.responses import later
from arena_site.common.throttle import costly
from combat.models import Battle
from combat.replay import Show, charts_page, log_download, replay_page
from combat.rules.exhibition import Exhibition
from combat.rules.meetings import Kind
from combat.rules.odds import exact_odds
from combat.staging import Introduction, Stakes, introductions_to
from combat.transcript import Transcript
from gladiators.censoring import censored
from gladiators.models import Gladiator
from gladiators.rules.links import BadLink

KIND_FILTERS = {"": "All", Kind.TITLE: "Title fights", Kind.DISPUTE: "Disputes", Kind.ORDINARY: "Ordinary"}


class BattlesQuery(params.QueryForm):
    kind = params.Choice(list(Kind))


@require_safe
def battles(request: Request) -> HttpResponse:
    kind = BattlesQuery.read(request.GET)["kind"]
    rows = Battle.objects.for_listing()
    context = {
        "title": "Battles",
        "description": "Every battle fought in the arena, newest first.",
        "page": later(lambda: newest_first(rows.filter(kind=kind) if kind else rows, request.GET)),
        "kind": kind,
        "kinds": KIND_FILTERS,
    }
    return render(request, "combat/battles.html", context)


@require_safe
def battle(
    request: Request,
    pk: int,
    stakes_of: Callable[[Battle], Stakes],
    template: str = "combat/battle.html",
    **extra: Any,
) -> HttpResponse:
    stored, show = _stored(pk)
    chances = stored.first_chance, stored.second_chance
    stakes = later(lambda: stakes_of(stored))
    return replay_page(
        request,
        show,
        stored.billing,
        chances,
        template,
        introductions=later(lambda: introductions_to(stored, stakes)),
        ceremony=later(lambda: stakes.ceremony),
        battle=stored,
        **extra,
    )


@require_safe
@costly
def battle_charts(request: Request, pk: int) -> HttpResponse:
    return charts_page(request, _stored(pk)[1])


@require_safe
@costly
def battle_log(request: Request, pk: int, form: str) -> HttpResponse:
    return log_download(_stored(pk)[1], form)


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


def read_exhibition(token: str) -> Exhibition:
    try:
        return Exhibition.from_token(token)
    except BadLink as error:
        raise params.BadParameter(str(error)) from None


def _stored(pk: int) -> tuple[Battle, Show]:
    stored = get_object_or_404(Battle.objects.select_related("first__owner", "second__owner", "hour"), pk=pk)
    return stored, Show(stored.transcript(), (stored.first, stored.second), stored.get_absolute_url(), f"battle-{pk}")


def exhibited(token: str) -> Show:
    match = read_exhibition(token)
    entered = Gladiator.objects.entered().select_related("owner", "record")
    known = entered.in_bulk([pk for pk in match.gladiators if 0 < pk < params.LARGEST_ID])
    # Anyone can write a link, so it stands for a gladiator only if it carries that gladiator's build.
    first, second = (
        known[pk] if pk in known and known[pk].build == build else None
        for pk, build in zip(match.gladiators, match.builds, strict=True)
    )
    words = WordFilter()
    builds = (
        first.build if first else censored(match.builds[0], words),
        second.build if second else censored(match.builds[1], words),
    )
    transcript = Transcript.fought(builds, match.luck, match.seed, bout=match.bout)
    return Show(transcript, (first, second), reverse("exhibition", args=[token]), "exhibition")
