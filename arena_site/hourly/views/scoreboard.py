from collections.abc import Sequence
from math import ceil

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import NumberedPage, page_numbered
from arena_site.common.text import searchable
from arena_site.hourly.models import MonthWinner, Standing
from arena_site.hourly.rules.scoreboards import KEPT_PLACES, Board, Sort
from arena_site.hourly.scoreboard_rows import rows_at
from arena_site.hourly.standings import SORTS
from combat.rules.career import OPENING_FIGHTS, month_of
from titles.rules.classes import CLASSES

PAGE_SIZE = 25
BOARDS: dict[str, tuple[str, str]] = {
    Board.OVERALL: ("Overall", "Everyone in the arena, by rating."),
    **{
        each: (each.label, f"The {each.label} class, by rating. A gladiator's class rises with its number of fights.")
        for each in CLASSES
    },
    Board.PLAYERS: ("Players", "Each player's best rating, and the record of all they have in the arena."),
    Board.MONTH: ("This month", "Most wins in this calendar month, then fewest losses."),
    Board.OPENING: (
        "Best starts",
        f"Most wins in a gladiator's first {OPENING_FIGHTS} fights, however old it is now. A draw is no fight. "
        f"One that is withdrawn stays only if it had all {OPENING_FIGHTS}, and is among the best {KEPT_PLACES} such.",
    ),
}


class ScoreboardQuery(params.QueryForm):
    board = params.Choice(BOARDS, Board.OVERALL)
    sort = params.Choice(SORTS, Sort.RANK)
    page = params.Number(highest=10**7, initial=1)
    q = params.Search()
    mine = params.Choice(["1"])


@cached_for_visitors
@require_safe
def scoreboard(request: HttpRequest) -> HttpResponse:
    asked = ScoreboardQuery.read(request.GET)
    board, sort, page, search, mine = asked["board"], Sort(asked["sort"]), asked["page"], asked["q"], asked["mine"]

    found: Sequence[int]
    if search or mine:
        found = Standing.objects.matching_places(board, sort, search, (request.user.pk or 0) if mine else None)
    else:
        found = range(1, Standing.objects.board_size(board) + 1)
    shown: NumberedPage[int] = page_numbered(found, page, PAGE_SIZE)
    if page > 1 and not shown.rows:
        raise Http404
    places = shown.rows if search or mine else Standing.objects.sorted_places(board, sort, shown.rows)
    owners = dict(Standing.objects.filter(board=board, place__in=places).values_list("place", "owner"))

    label, description = BOARDS[board]
    context = {
        "title": f"Scoreboard: {label}",
        "description": description,
        "boards": {key: label for key, (label, _) in BOARDS.items()},
        "board": board,
        "sort": sort,
        "sorts": SORTS,
        "search": search,
        "players": Player.objects.filter(search_name=searchable(search), has_left=False)[:5] if search else [],
        "mine": mine,
        "rows": rows_at(board, [(place, owners[place]) for place in places if place in owners]),
        "page": page,
        "pages": ceil(len(found) / PAGE_SIZE),
        "winners": _past_winners() if board == Board.MONTH else [],
    }
    return render(request, "hourly/scoreboard.html", context)


def _past_winners() -> QuerySet[MonthWinner]:
    winners = MonthWinner.objects.filter(month__lt=month_of(timezone.now()))
    return winners.select_related("gladiator__owner").defer("gladiator__build_data").order_by("-month")
