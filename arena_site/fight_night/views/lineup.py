"""The page of the next fight night, where players seal plans and pick winners."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.common.clock import format_utc
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import newest_first
from arena_site.common.responses import lazily
from arena_site.fight_night.coming_night import ComingNight, PickState
from arena_site.fight_night.hopefuls import Hopeful, best_hope_of
from arena_site.fight_night.past_lineup import nights_with_bouts_marked
from arena_site.fight_night.planners import Planner, planners_for
from arena_site.fight_night.rules.picks import POINTS_FOR_THE_SEASON
from arena_site.fight_night.running_order import RunningOrder
from arena_site.hourly.polling import PollQuery, reload_if_stale
from arena_site.hourly.status import ArenaStatus, status_of
from combat.models import Hour
from combat.rules.nights import FEWEST_ON_SHOW
from titles.championships import Championship

_NIGHTS_A_PAGE = 7


@dataclass(frozen=True, slots=True)
class LineupPage:
    coming: ComingNight
    fights: list[tuple[Championship, PickState | None]]
    """Each class in the line-up, with the reader's pick if they may make one."""
    planners: list[Planner]
    is_left_out: bool = False
    """Whether the reader is a player with nobody in the line-up."""
    best_hope: Hopeful | None = None
    points_for_the_season: int = POINTS_FOR_THE_SEASON

    @classmethod
    def load(cls, arena: ArenaStatus, player: Player | None) -> "LineupPage":
        coming = ComingNight.cached(arena)
        if player is None:
            return cls(coming, [(title, None) for title in coming.lineup], [])
        picks = {each.title.weight_class: each for each in coming.picks_of(player.pk)}
        fights = [(title, picks.get(title.weight_class)) for title in coming.lineup]
        is_left_out = not coming.has_a_gladiator_of(player.pk)
        best_hope = lazily(lambda: best_hope_of(player, arena.rules)) if is_left_out else None
        return cls(coming, fights, planners_for(player.pk, coming, arena), is_left_out, best_hope)

    @property
    def needs_replays(self) -> bool:
        return len(self.fights) < FEWEST_ON_SHOW


@cached_for_visitors
@require_safe
def next_night(request: HttpRequest) -> HttpResponse:
    """Shows the line-up or, while that would give the last night's results away, the last night."""
    arena = status_of(request)
    if not arena.rules.fight_nights:
        return redirect("titles")
    player = request.user if isinstance(request.user, Player) else None
    last = arena.night_to_offer
    show = (
        RunningOrder.load(Hour.objects.get(pk=last.number), request)
        if last and last.bouts and not arena.shows_anyway
        else None
    )
    past = nights_with_bouts_marked().filter(finished=True)
    context = {
        "title": _("Fight night"),
        "description": _("The next title fights are on %(date)s.") % {"date": format_utc(arena.schedule.night_at)},
        "show": show,
        "lineup": None if show or arena.is_night_under_way else LineupPage.load(arena, player),
        "page": lazily(lambda: newest_first(past, request.GET, "number", _NIGHTS_A_PAGE)),
        "hides_unread": show is not None or arena.is_night_under_way,
    }
    return render(request, "fight_night/next_night.html", context)


@require_safe
@login_required
def plans(request: HttpRequest) -> HttpResponse:
    """Shows a player's plans alone. It works under any version of the rules, since a plan outlasts a change."""
    arena = status_of(request)
    planners = [] if arena.hidden else planners_for(player_of(request).pk, ComingNight.cached(arena), arena)
    return render(request, "fight_night/plans.html", {"title": _("Your plans"), "planners": planners})


@cached_for_visitors
@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    """Answers an open page's polling. Once a night with a show has ended, it sends the page on to its first fight."""
    night = status_of(request).last_night
    if night and night.has_a_show and night.number > PollQuery.read(request.GET)["shown"]:
        first_fight = reverse("night_bout", args=[night.number, 1])
        return trigger_client_event(HttpResponse(), "night-ready", {"url": first_fight})
    return reload_if_stale(request)
