"""The pages of a past fight night, and the replay of any stored battle, since a title fight's is its show."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.clock import format_utc
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.request_type import Request
from arena_site.fight_night.pick_results import PickResults
from arena_site.fight_night.rules.cheers import Sign
from arena_site.fight_night.running_order import RunningOrder
from arena_site.fight_night.title_fight import TitleFight
from arena_site.hourly.status import status_of
from combat.models import Battle, Hour
from combat.replay_queries import battle_page, stored_battle
from combat.rules.meetings import Kind
from titles.ceremonies import stakes_of


class ShowQuery(params.QueryForm):
    results = params.Switch()
    mine = params.Switch()


@cached_for_visitors
@require_safe
def night(request: HttpRequest, number: int) -> HttpResponse:
    hour = get_object_or_404(Hour.objects.nights(), number=number)
    show, shows_results = RunningOrder.load(hour, request), bool(ShowQuery.read(request.GET)["results"])
    player = request.user if isinstance(request.user, Player) else None
    context = {
        "title": _("Fight night, %(date)s") % {"date": format_utc(hour.starts_at)},
        "description": _("Watch the night's title fights, with no spoilers."),
        "show": show,
        "shows_results": shows_results,
        "picks": PickResults.load(hour, player) if player and shows_results and not show.unwatched else None,
        "hides_unread": not shows_results,
    }
    return render(request, "fight_night/night.html", context)


@cached_for_visitors
@require_safe
def bout(request: Request, number: int, place: int) -> HttpResponse:
    show = RunningOrder.load(get_object_or_404(Hour.objects.nights(), number=number), request)
    shown = next((each for each in show.fights if each.place == place), None)
    if shown is None:
        raise Http404
    is_own_only = bool(show.own and ShowQuery.read(request.GET)["mine"])
    stored, replay = stored_battle(shown.battle.pk)
    context = _in_the_ring(request, stored) | {
        "show": show,
        "is_a_replay": shown in show.replays,
        "next_bout": show.url_after(place, is_own_only),
        "next_own": None if is_own_only else show.url_after(place, own_only=True),
    }
    return battle_page(request, stored, replay, stakes_of, "fight_night/bout.html", **context)


@cached_for_visitors
@require_safe
def battle(request: Request, pk: int) -> HttpResponse:
    stored, replay = stored_battle(pk)
    if stored.kind == Kind.ORDINARY or not stored.hour.fight_night:
        return battle_page(request, stored, replay, stakes_of, "combat/battle.html")
    return battle_page(request, stored, replay, stakes_of, "fight_night/fight.html", **_in_the_ring(request, stored))


def _in_the_ring(request: HttpRequest, stored: Battle) -> dict[str, Any]:
    last = status_of(request).last_night
    is_of_the_last_night = last is not None and any(each.battle == stored.pk for each in last.bouts)
    return {
        "title_fight": TitleFight.load(stored, request.user.pk) if stored.kind == Kind.TITLE else None,
        "is_a_show": True,
        "signs": list(Sign),
        "notes_watching": is_of_the_last_night and request.user.is_authenticated,
        "hides_unread": True,
    }
