"""The home page, for visitors and for players."""

from functools import cache
from operator import attrgetter
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Case, F, When
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.request_type import Request
from arena_site.common.responses import lazily
from arena_site.fight_night.coming_fights import in_the_lineup
from arena_site.fight_night.coming_night import ComingNight
from arena_site.hourly.coming_withdrawals import is_at_a_standstill
from arena_site.hourly.owner_overview import gladiators_in_the_arena
from arena_site.hourly.polling import hours_ended_since_shown, pause_has_changed
from arena_site.hourly.status import ArenaStatus, status_of
from arena_site.lessons.progress import stars_of
from arena_site.lessons.rules.course import next_lesson
from arena_site.news.inbox import story_for
from arena_site.pages.contest_summary import contest_summary
from arena_site.pages.sample_fight import sample_fight
from arena_site.pages.todo_list import todo_list
from combat.models import Battle
from combat.rules.meetings import Kind
from gladiators.rules.costs import BUDGET
from titles.championships import Championship, championships

_BEST_BATTLES = 6
_LINES_OF_NEWS = 5


@cached_for_visitors
@require_safe
def home(request: Request) -> HttpResponse:
    """Shows home.

    An open page asks again with the hour that it shows, and is replaced only once a later one has ended.
    """
    refreshing = bool(request.GET.get("shown"))
    if refreshing and not (hours_ended_since_shown(request) or pause_has_changed(request)) and request.htmx:
        return HttpResponse(status=204)

    # A page that refreshes itself marks nothing read: nobody may be looking. The badge is counted after the marking.
    player = request.user if isinstance(request.user, Player) else None
    arena = status_of(request)
    number = arena.hour_number
    own = _own_context(player, arena, is_looking=not refreshing) if player else sample_fight(number)
    refresh_query = {"shown": number, "paused": int(arena.paused)}
    title_fights_first = Case(When(kind=Kind.TITLE, then=0), default=1)
    best = Battle.objects.for_listing().filter(hour=number)
    coming = lazily(lambda: ComingNight.cached(arena))
    titles = lazily(lambda: coming.titles if arena.rules.fight_nights else championships(schedule=arena.schedule))
    pitch = _(
        "Spend %(points)s points on a super-powered gladiator. It fights by itself, day and night, for five titles."
    )
    context = {
        "description": pitch % {"points": BUDGET},
        "next_lesson": cache(lambda: next_lesson(stars_of(request) if player else {})),
        "refresh_query": urlencode(refresh_query),
        "championships": titles,
        "next_title_fight": lazily(lambda: _next_title_fight(titles, arena)),
        "standstill": lazily(lambda: not any(each.corners for each in titles) and is_at_a_standstill(arena.last_hour)),
        "house_plays": settings.ARENA_HOUSE,
        "battles": best.order_by(title_fights_first, F("winner_chance").asc(nulls_last=True))[:_BEST_BATTLES],
    }
    return render(request, "pages/home.html", context | own)


def _own_context(player: Player, arena: ArenaStatus, is_looking: bool) -> dict[str, Any]:
    story = story_for(player, _LINES_OF_NEWS, arena.hidden, is_looking)
    summary, own_gladiators = contest_summary(player.pk), gladiators_in_the_arena(player)
    if arena.hidden:  # The usual order would tell which of them had moved up to Mars.
        own_gladiators.sort(key=lambda each: (each.gladiator not in arena.hidden, each.gladiator.record.entry))
    todos = todo_list(player, summary, own_gladiators, arena)
    context = {
        "story": story,
        "contests": summary,
        "own_gladiators": own_gladiators,
        "todos": todos,
        "latest": None if own_gladiators else player.gladiators.filter(record=None).order_by("-stage", "-pk").first(),
        "is_new": not (own_gladiators or story or todos.is_personal),
    }
    # Setting `unread_count` here saves the query that would count unread news.
    return context | {"unread_count": 0} if is_looking and player.seen_item >= story.last_item else context


def _next_title_fight(titles: list[Championship], arena: ArenaStatus) -> Championship | None:
    """Picks the first title fight to come or, of several at one time, the highest class's."""
    return min(in_the_lineup(titles, arena.leavers), key=attrgetter("title_fight_at"), default=None)
