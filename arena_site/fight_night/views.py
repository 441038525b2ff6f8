"""The pages of fight night: the next one's line-up, and each past night's fights in turn."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from arena_site.common import params
from arena_site.common.clock import format_utc
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.request_type import Request
from arena_site.common.responses import lazily
from arena_site.fight_night.coming_fights import in_the_lineup
from arena_site.fight_night.past_lineup import ClassFights, LatestNight, card_of, nights_with_bouts_marked
from arena_site.hourly.polling import PollQuery, hours_ended_since_shown, reload_if_stale
from arena_site.hourly.status import status_of
from combat.models import Hour
from combat.replay_queries import battle_page
from titles.ceremonies import stakes_of
from titles.championships import championships

_NIGHTS_A_PAGE = 7


class ShowQuery(params.QueryForm):
    results = params.Switch()
    mine = params.Switch()


@cached_for_visitors
@require_safe
def next_night(request: HttpRequest) -> HttpResponse:
    arena = status_of(request)
    if not arena.rules.fight_nights:
        return redirect("titles")
    latest = LatestNight.load(arena.schedule)
    titles = lazily(lambda: championships(schedule=arena.schedule))
    coming = lazily(lambda: in_the_lineup(titles, arena.leavers))
    lineup = card_of(latest.hour) if latest.hour and latest.is_on_show else []
    past = nights_with_bouts_marked().filter(finished=True)
    context = {
        "title": _("Fight night"),
        "description": _("The next title fights are on %(date)s.") % {"date": format_utc(arena.schedule.night_at)},
        "latest": latest,
        "night": latest.hour,
        "lineup": lineup,
        "own": _own(lineup, request),
        "coming": coming,
        "idle": lazily(lambda: [title for title in titles if title not in coming]),
        "page": lazily(lambda: newest_first(past, request.GET, "number", _NIGHTS_A_PAGE)),
        "hides_unread": latest.is_on_show or latest.is_under_way,
    }
    return render(request, "fight_night/next_night.html", context)


@cached_for_visitors
@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    """Answers an open page's polling. Once a night with bouts has ended, it sends the page on to the first of them."""
    if hours_ended_since_shown(request) > 0:
        since = nights_with_bouts_marked().filter(number__gt=PollQuery.read(request.GET)["shown"], finished=True)
        if (ended := since.order_by("-number").first()) and ended.has_bouts:
            first_bout = reverse("night_bout", args=[ended.number, 1])
            return trigger_client_event(HttpResponse(), "night-ready", {"url": first_bout})
    return reload_if_stale(request)


@cached_for_visitors
@require_safe
def night(request: HttpRequest, number: int) -> HttpResponse:
    hour = get_object_or_404(Hour.objects.nights(), number=number)
    lineup, shows_results = card_of(hour), bool(ShowQuery.read(request.GET)["results"])
    context = {
        "title": _("Fight night, %(date)s") % {"date": format_utc(hour.starts_at)},
        "description": _("Watch the night's title fights, with no spoilers."),
        "night": hour,
        "lineup": lineup,
        "own": _own(lineup, request),
        "shows_results": shows_results,
        "hides_unread": not shows_results,
    }
    return render(request, "fight_night/night.html", context)


@cached_for_visitors
@require_safe
def bout(request: Request, number: int, place: int) -> HttpResponse:
    hour = get_object_or_404(Hour.objects.nights(), number=number)
    lineup = card_of(hour)
    shown = next((each for fights in lineup for each in fights.bouts if each.place == place), None)
    if shown is None:
        raise Http404
    own = _own(lineup, request)
    is_own_only = bool(own and ShowQuery.read(request.GET)["mine"])

    next_own = _url_after(number, place, own, {"mine": "1"})
    context = {
        "night": hour,
        "next_bout": next_own if is_own_only else _url_after(number, place, lineup, {}),
        "next_own": None if is_own_only else next_own,
        "hides_unread": True,
    }
    return battle_page(request, shown.battle.pk, stakes_of, "fight_night/bout.html", **context)


def _own(lineup: list[ClassFights], request: HttpRequest) -> list[ClassFights]:
    """Picks the classes in which the reader fights.

    To leave out a class's title fight would tell who lost its dispute.
    """
    return [fights for fights in lineup if fights.has_a_gladiator_of(request.user.pk)]


def _url_after(number: int, place: int, classes: list[ClassFights], query: dict[str, str]) -> str | None:
    places = (each.place for fights in classes for each in fights.bouts if each.place > place)
    return next((reverse("night_bout", args=[number, each], query=query) for each in places), None)
