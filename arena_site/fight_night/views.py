"""Fight night as a show: the bill, the bell that ends the wait, and the card played in one sitting."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from arena_site.common import params
from arena_site.common.clock import format_utc
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.requests import Request
from arena_site.common.responses import lazily
from arena_site.fight_night.billing import on_the_bill
from arena_site.fight_night.card import Act, LatestNight, card_of, nights_with_bouts_marked
from arena_site.hourly.polling import PollQuery, hours_ended_since_shown, reload_if_stale
from arena_site.hourly.status import status_of
from combat.models import Hour
from combat.shows import battle_page
from titles.ceremonies import stakes_of
from titles.championships import championships

_NIGHTS_A_PAGE = 7


class ShowQuery(params.QueryForm):
    results = params.Switch()
    mine = params.Switch()


@cached_for_visitors
@require_safe
def bill(request: HttpRequest) -> HttpResponse:
    arena = status_of(request)
    if not arena.rules.fight_nights:
        return redirect("titles")
    latest = LatestNight.load(arena.schedule)
    titles = lazily(lambda: championships(schedule=arena.schedule))
    billed = lazily(lambda: on_the_bill(titles, arena.leavers))
    card = card_of(latest.hour) if latest.hour and latest.is_on_show else []
    past = nights_with_bouts_marked().filter(finished=True)
    context = {
        "title": "Fight night",
        "description": f"Every title is fought for on {format_utc(arena.schedule.night_at)}. See the bill, and watch.",
        "latest": latest,
        "night": latest.hour,
        "card": card,
        "own": _own(card, request),
        "billed": billed,
        "idle": lazily(lambda: [title for title in titles if title not in billed]),
        "page": lazily(lambda: newest_first(past, request.GET, "number", _NIGHTS_A_PAGE)),
        "hides_unread": latest.is_on_show or latest.is_under_way,
    }
    return render(request, "fight_night/bill.html", context)


@cached_for_visitors
@require_safe
def bell(request: HttpRequest) -> HttpResponse:
    """The bill's pulse. Once a night with bouts has ended, it sends the page on to the first of them."""
    if hours_ended_since_shown(request) > 0:
        since = nights_with_bouts_marked().filter(number__gt=PollQuery.read(request.GET)["shown"], finished=True)
        if (ended := since.order_by("-number").first()) and ended.has_bouts:
            first_bout = reverse("night_bout", args=[ended.number, 1])
            return trigger_client_event(HttpResponse(), "card-ready", {"address": first_bout})
    return reload_if_stale(request)


@cached_for_visitors
@require_safe
def night(request: HttpRequest, number: int) -> HttpResponse:
    hour = get_object_or_404(Hour.objects.nights(), number=number)
    card, shows_results = card_of(hour), bool(ShowQuery.read(request.GET)["results"])
    context = {
        "title": f"Fight night, {format_utc(hour.starts_at)}",
        "description": "Watch the night's title fights in one sitting, with each result hidden until its fight ends.",
        "night": hour,
        "card": card,
        "own": _own(card, request),
        "shows_results": shows_results,
        "hides_unread": not shows_results,
    }
    return render(request, "fight_night/night.html", context)


@cached_for_visitors
@require_safe
def bout(request: Request, number: int, place: int) -> HttpResponse:
    hour = get_object_or_404(Hour.objects.nights(), number=number)
    card = card_of(hour)
    shown = next((each for act in card for each in act.bouts if each.place == place), None)
    if shown is None:
        raise Http404
    own = _own(card, request)
    is_own_only = bool(own and ShowQuery.read(request.GET)["mine"])

    next_own = _address_after(number, place, own, {"mine": "1"})
    context = {
        "night": hour,
        "next_bout": next_own if is_own_only else _address_after(number, place, card, {}),
        "next_own": None if is_own_only else next_own,
        "hides_unread": True,
    }
    return battle_page(request, shown.battle.pk, stakes_of, "fight_night/bout.html", **context)


def _own(card: list[Act], request: HttpRequest) -> list[Act]:
    """Whole classes, since to leave out a title fight would say who lost the dispute."""
    return [act for act in card if act.has_a_gladiator_of(request.user.pk)]


def _address_after(number: int, place: int, acts: list[Act], query: dict[str, str]) -> str | None:
    places = (each.place for act in acts for each in act.bouts if each.place > place)
    return next((reverse("night_bout", args=[number, each], query=query) for each in places), None)
