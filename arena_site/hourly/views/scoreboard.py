from math import ceil
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.hourly.models import MonthWinner, Standing
from arena_site.hourly.rules.scoreboards import Board, Sort, places_by
from combat.rules.career import OPENING_FIGHTS, month_of
from titles.rules.classes import CLASSES

PAGE_SIZE = 25
# For each sort, the column that it goes by, and the one that holds its order.
SORTS = {
    Sort.RANK: ("place", "place"),
    Sort.WINS: ("wins", "nth_by_wins"),
    Sort.MOVEMENT: ("movement", "nth_by_movement"),
    Sort.NAME: ("folded_name", "nth_by_name"),
}
BOARDS: dict[str, tuple[str, str]] = {
    Board.OVERALL: ("Overall", "Everyone in the arena, by rating."),
    **{each: (each.label, f"The {each.label} class, by rating.") for each in CLASSES},
    Board.PLAYERS: ("Players", "Each player's best rating, and the record of all they have in the arena."),
    Board.MONTH: ("This month", "Most wins in this calendar month, then fewest losses."),
    Board.OPENING: (f"First {OPENING_FIGHTS}", f"Most wins in a gladiator's first {OPENING_FIGHTS} fights."),
}


@require_safe
def scoreboard(request: HttpRequest) -> HttpResponse:
    board = params.choice(request.GET, "board", BOARDS, Board.OVERALL)
    sort = Sort(params.choice(request.GET, "sort", SORTS, Sort.RANK))
    page = params.number(request.GET, "page", highest=10**7) or 1
    search, mine = params.search_text(request.GET), bool(params.choice(request.GET, "mine", ["1"]))

    start = (page - 1) * PAGE_SIZE
    if search or mine:
        matches = _matches(board, sort, search, (request.user.pk or 0) if mine else None)
        found = places_by(sort, [place for place, _ in matches], [value for _, value in matches])
        count, places = len(found), found[start : start + PAGE_SIZE]
    else:
        count, places = Standing.objects.board_size(board), _page_of_places(board, sort, start)
    if page > 1 and start >= count:
        raise Http404

    label, description = BOARDS[board]
    context = {
        "title": f"Scoreboard: {label}",
        "description": description,
        "boards": {key: label for key, (label, _) in BOARDS.items()},
        "board": board,
        "sort": sort,
        "sorts": SORTS,
        "search": search,
        "mine": mine,
        "rows": _lines_at(board, places),
        "count": count,
        "page": page,
        "pages": ceil(count / PAGE_SIZE),
        "winners": _past_winners() if board == Board.MONTH else [],
    }
    return render(request, "hourly/scoreboard.html", context)


def _page_of_places(board: str, sort: Sort, start: int) -> list[int]:
    first, last = start + 1, start + PAGE_SIZE
    if sort is Sort.RANK:
        return list(range(first, last + 1))
    rows = Standing.objects.filter(board=board, place__range=(first, last)).order_by("place")
    return list(rows.values_list(SORTS[sort][1], flat=True))


def _matches(board: str, sort: Sort, search: str, owner: int | None) -> list[tuple[int, Any]]:
    """Each one's place and its value under the sort, best first. One pass gives both the count and the page."""
    lines, column = Standing.objects.named(search), SORTS[sort][0]
    if owner is None:
        return sorted(lines.filter(board=board).values_list("place", column))
    # Told the board, SQLite would walk all of it instead of looking up the player's few lines.
    own = lines.filter(gladiator__owner=owner).values_list("board", "place", column)
    return sorted((place, value) for name, place, value in own if name == board)


def _lines_at(board: str, places: list[int]) -> list[Standing]:
    lines = Standing.objects.filter(board=board, place__in=places).select_related("gladiator", "owner")
    return sorted(lines.defer("gladiator__sheet"), key=lambda line: places.index(line.place))


def _past_winners() -> QuerySet[MonthWinner]:
    winners = MonthWinner.objects.filter(month__lt=month_of(timezone.now()))
    return winners.select_related("gladiator").defer("gladiator__sheet").order_by("-month")
