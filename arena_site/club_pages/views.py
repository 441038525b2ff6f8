"""A club's page, which only its members see."""

from collections import Counter
from dataclasses import dataclass

from django.contrib.auth.decorators import login_required
from django.db.models import Count, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of
from arena_site.accounts.models import Player
from arena_site.club_pages.season import ClubSeason
from arena_site.clubs.models import Club
from arena_site.common.absolute_urls import url_to_share
from arena_site.common.paging import NumberedPage, numbered
from arena_site.contests.brackets import result_of
from arena_site.contests.lookups import page_of
from arena_site.contests.models import Answer, Contest, Entry, Puzzle, State, StoredTie
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import Board
from arena_site.hourly.scoreboard_rows import rows_at
from arena_site.hourly.status import status_of
from arena_site.news.inbox import timeline
from arena_site.news.models import Item
from arena_site.news.unwatched import given_away_by
from gladiators.models import Gladiator

_NEWS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class GridRow:
    member: Player
    cells: SafeString


def club_for(request: HttpRequest, pk: int) -> Club:
    return get_object_or_404(Club.objects.of(player_of(request)).select_related("founder"), pk=pk)


def members_of(club: Club) -> QuerySet[Player]:
    """Returns the members in the order in which they joined."""
    return Player.objects.filter(memberships__club=club).order_by("memberships__pk")


@require_safe
@login_required
def club_page(request: HttpRequest, pk: int) -> HttpResponse:
    club, reader = club_for(request, pk), player_of(request)
    members = list(members_of(club))
    contests = Contest.objects.listed_for(reader.pk)
    today = Subquery(Puzzle.objects.filter(ends_at__gt=timezone.now()).values("pk")[:1])
    places: NumberedPage[tuple[int, int]] = numbered(_owned_places(members), request.GET)
    news = Item.objects.filter(club=club).exclude(given_away_by(status_of(request).hidden))
    context = {
        "title": club.name,
        "club": club,
        "members": members,
        "season": ClubSeason.load(request, members),
        "invitation": url_to_share(request, club.invitation_path),
        "lines": places,
        "rows": rows_at(Board.OVERALL, places.rows),
        "runs": Run.objects.filter(gauntlet__in=Gauntlet.objects.open(), owner__in=members)
        .ranked()
        .select_related("owner"),
        "answers": Answer.objects.filter(puzzle=today, owner__in=members).for_the_board(),
        "grid": _grid(members, reader),
        "under_way": contests.filter(club=club).unfinished().order_by("closes_at"),
        "past": page_of(request, Contest.objects.filter(club=club, state=State.FINISHED), contests),
        "news": timeline(list(news.to_tell(reader.pk).order_by("-pk")[:_NEWS_SHOWN])),
    }
    return render(request, "club_pages/club.html", context)


def _owned_places(members: list[Player]) -> list[tuple[int, int]]:
    """Returns the members' places on the overall board. Filtered by board, SQLite would walk all of it."""
    lines = Standing.objects.filter(gladiator__in=Gladiator.objects.filter(owner__in=members))
    places = lines.values_list("board", "place", "owner")
    return sorted((place, owner) for board, place, owner in places if board == Board.OVERALL)


def _grid(members: list[Player], reader: Player) -> list[GridRow]:
    """The cells are written here because a template loop is slow over thousands. They hold no player's text."""
    ids = [member.pk for member in members]
    known = StoredTie.objects.exclude(contest__in=Entry.objects.unwatched_by(reader).values("contest"))
    matches = known.filter(won_by__in=ids, lost_by__in=ids).values_list("won_by", "lost_by")
    wins = Counter({(winner, loser): count for winner, loser, count in matches.annotate(Count("won_by"))})

    def cell(one: int, other: int) -> str:
        won, lost = wins[one, other], wins[other, one]
        if not won + lost:
            return '<td class="self"></td>' if one == other else "<td></td>"
        return f'<td><b class="result {result_of(won, lost)}">{won}–{lost}</b></td>'

    return [GridRow(member, mark_safe("".join(cell(member.pk, other) for other in ids))) for member in members]
