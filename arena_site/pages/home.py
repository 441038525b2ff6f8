from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Case, F, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.pages.masthead import masthead_of
from arena_site.pages.story import Bookmark, mark_read, story_since
from combat.models import Battle
from combat.rules.meetings import Kind
from gladiators.rules.costs import BUDGET
from titles.championships import championships

PITCH = f"Spend {BUDGET} points on a super-powered gladiator, and every hour the arena fights it for five titles."

_BEST_BATTLES = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The open page asks again with the hour it shows, and is replaced only once a later one has ended."""
    last = masthead_of(request).last_hour
    number = last.number if last else 0
    shown = params.number(request.GET, "shown", lowest=0)
    if shown == number and "HX-Request" in request.headers:
        return HttpResponse(status=204)

    title_fights_first = Case(When(kind=Kind.TITLE, then=0), default=1)
    best = Battle.objects.for_listing().filter(hour=number)
    context: dict[str, Any] = {
        "description": PITCH,
        "shown": number,
        "championships": championships(),
        "battles": best.order_by(title_fights_first, F("winner_chance").asc(nulls_last=True))[:_BEST_BATTLES],
    }
    if isinstance(request.user, Player):
        context |= _story(request, request.user, refreshing=shown is not None)
    return render(request, "pages/home.html", context)


def _story(request: HttpRequest, player: Player, refreshing: bool) -> dict[str, Any]:
    """A page that refreshes itself keeps the story it had, and marks nothing read: nobody may be looking."""
    bookmark = Bookmark.of(player)
    if refreshing:
        bookmark = Bookmark(*(params.number(request.GET, name, lowest=0) or 0 for name in ("battle", "milestone")))
    story = story_since(player, bookmark)
    if not refreshing:
        mark_read(player, story.end)
    return {"story": story, "bookmark": bookmark}


@require_safe
@login_required
def whole_story(request: HttpRequest) -> HttpResponse:
    story = story_since(player_of(request), Bookmark())
    return render(request, "pages/story.html", {"title": "Your story", "story": story})
