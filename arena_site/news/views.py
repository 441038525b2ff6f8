"""The pages of a player's news, and of a club's."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from arena_site.common.paging import newest_first
from arena_site.hourly.status import status_of
from arena_site.news.inbox import Story, story_for, timeline
from arena_site.news.models import Item
from arena_site.news.unwatched import given_away_by

_HEADLINES_SUMMED_UP = 10


@require_safe
@login_required
def news(request: HttpRequest) -> HttpResponse:
    player, hidden = player_of(request), status_of(request).hidden
    page = newest_first(Item.objects.filter(player=player).exclude(given_away_by(hidden)).to_tell(), request.GET)
    story = story_for(player, _HEADLINES_SUMMED_UP, hidden, is_looking=not page.newer)
    unread = [item for item in page.rows if item.pk > story.after_item and not item.was_read]
    context = {
        "title": _("Your news"),
        "story": story,
        "page": page,
        "is_the_mark_here": bool(unread) or _follows_the_unread(player, story, page.rows),
        "unread": timeline(unread),
        "earlier": timeline([item for item in page.rows if item not in unread]),
    }
    return render(request, "news/news.html", context)


def _follows_the_unread(player: Player, story: Story, rows: list[Item]) -> bool:
    """Says whether the page before this one ended with the oldest unread item."""
    before = Item.objects.filter(player=player, pk__gt=rows[0].pk).order_by("pk").first() if rows else None
    return bool(before and before.pk > story.after_item and not before.was_read)


@require_safe
@login_required
def club_news(request: HttpRequest, pk: int) -> HttpResponse:
    club = get_object_or_404(Club.objects.of(player_of(request)), pk=pk)
    items = Item.objects.filter(club=club).exclude(given_away_by(status_of(request).hidden))
    page = newest_first(items.to_tell(request.user.pk), request.GET)
    context = {
        "title": _("News of %(club)s") % {"club": club},
        "club": club,
        "page": page,
        "headlines": timeline(page.rows),
    }
    return render(request, "news/club_news.html", context)
