"""Queries that find the contests, entries and matches that a request may see."""

from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls.converters import StringConverter

from arena_site.common.paging import Page, newest_first
from arena_site.common.params import IdConverter
from arena_site.common.tokens import TOKEN_LETTERS
from arena_site.contests.models import Contest, Entry
from arena_site.contests.rules.matches import Match

_CONTESTS_A_PAGE = 10


class ContestConverter(StringConverter):
    regex = f"(?:{IdConverter.regex}|[a-z]{{{TOKEN_LETTERS}}})"


def contest_for(request: HttpRequest, key: str) -> Contest:
    """A token opens a contest to anyone. An id opens a daily cup, and a private contest only to those in it."""
    contests = Contest.objects.select_related("host", "opponent", "club")
    if not key.isdecimal():
        return get_object_or_404(contests, token=key)
    player = request.user.pk or 0
    has_entered = Exists(Entry.objects.filter(contest=OuterRef("pk"), owner=player))
    return get_object_or_404(contests.filter(Q(daily=True) | Q(host=player) | Q(opponent=player) | has_entered), pk=key)


def own_entry(request: HttpRequest, contest: Contest) -> Entry | None:
    return contest.entries.filter(owner=request.user.pk).first() if request.user.is_authenticated else None


def matches_of(contest: Contest, entry: Entry) -> list[Match]:
    rows = contest.stored_ties.filter(Q(first=entry.place) | Q(second=entry.place)).order_by("round")
    return [row.match for row in rows]


def match_url(contest_url: str, match: Match) -> str:
    return f"{contest_url}ties/{match.round}/{match.slot}/"


def page_of(request: HttpRequest, wanted: QuerySet[Contest], details: QuerySet[Contest]) -> Page[Contest]:
    """Pages contests newest first, and loads `details` only for the page, since a player may have thousands."""
    page = newest_first(wanted.only("pk"), request.GET, size=_CONTESTS_A_PAGE)
    return replace(page, rows=list(details.filter(pk__in=[each.pk for each in page.rows]).order_by("-pk")))


def has_a_daily_cup_to_watch(player_id: int | None) -> bool:
    """While a player has one, their season points would tell them how it went."""
    return bool(player_id) and Entry.objects.unwatched_by(player_id).filter(contest__daily=True).exists()
