from math import ceil

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from arena_site.common import params
from arena_site.hourly.models import MonthWinner, Standing
from arena_site.hourly.rules.scoreboards import Board
from combat.rules.career import OPENING_FIGHTS, month_of
from titles.rules.classes import CLASSES

PAGE_SIZE = 25
SORTS = {"rank": "place", "wins": "by_wins", "movement": "by_movement", "name": "by_name"}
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
    sort = params.choice(request.GET, "sort", SORTS, "rank")
    page = params.number(request.GET, "page", highest=10**7) or 1
    search, mine = params.search_text(request.GET), bool(params.choice(request.GET, "mine", ["1"]))

    lines = Standing.objects.filter(board=board)
    start = (page - 1) * PAGE_SIZE
    if search or mine:
        found = _matches(board, SORTS[sort], search, (request.user.pk or 0) if mine else None)
        count = len(found)
        rows = _shown(lines.filter(**{f"{SORTS[sort]}__in": found[start : start + PAGE_SIZE]}), sort)
    else:
        count = Standing.objects.board_size(board)
        rows = _shown(lines.filter(**{f"{SORTS[sort]}__range": (start + 1, start + PAGE_SIZE)}), sort)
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
        "rows": rows,
        "count": count,
        "page": page,
        "pages": ceil(count / PAGE_SIZE),
        "winners": _past_winners() if board == Board.MONTH else [],
    }
    return render(request, "hourly/scoreboard.html", context)


def _matches(board: str, column: str, search: str, owner: int | None) -> list[int]:
    """Their positions under a sort. One pass gives both the count and the page."""
    lines = Standing.objects.named(search)
    if owner is None:
        return sorted(lines.filter(board=board).values_list(column, flat=True))
    # Told the board, SQLite would walk all of it instead of looking up the player's few lines.
    own = lines.filter(gladiator__owner=owner).values_list("board", column)
    return sorted(position for name, position in own if name == board)


def _shown(lines: QuerySet[Standing], sort: str) -> QuerySet[Standing]:
    return lines.select_related("gladiator", "owner").defer("gladiator__sheet").order_by(SORTS[sort])


def _past_winners() -> QuerySet[MonthWinner]:
    winners = MonthWinner.objects.filter(month__lt=month_of(timezone.now()))
    return winners.select_related("gladiator").defer("gladiator__sheet").order_by("-month")
