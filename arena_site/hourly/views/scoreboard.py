"""The scoreboard page, with its boards, sorts and search."""

from collections.abc import Sequence
from math import ceil

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from arena_site.accounts.models import Player
from arena_site.common import params
from arena_site.common.decorators import cached_for_visitors
from arena_site.common.paging import NumberedPage, page_numbered
from arena_site.common.text import searchable
from arena_site.hourly.models import MonthWinner, Standing
from arena_site.hourly.rules.scoreboards import BOARDS, Board, Sort
from arena_site.hourly.scoreboard_rows import rows_at
from arena_site.hourly.standing_queries import SORTS
from combat.rules.career import OPENING_FIGHTS, month_of
from titles.rules.classes import WeightClass

PAGE_SIZE = 25
_LABELS: dict[str, str] = {
    Board.OVERALL: gettext_noop("Overall"),
    Board.PLAYERS: gettext_noop("Players"),
    Board.MONTH: gettext_noop("This month"),
    Board.OPENING: gettext_noop("Best starts"),
}
_DESCRIPTIONS: dict[str, str] = {
    Board.OVERALL: gettext_noop("Gladiators are ranked by rating, which rises with each win."),
    Board.PLAYERS: gettext_noop("Players are ranked by their best gladiator. The record is of all theirs together."),
    Board.MONTH: gettext_noop("Gladiators are ranked by their wins this month."),
    Board.OPENING: gettext_noop("Gladiators are ranked by their wins in their first %(fights)s fights."),
}
_SORT_LABELS = {
    Sort.RANK: gettext_noop("By rank"),
    Sort.WINS: gettext_noop("By wins"),
    Sort.MOVEMENT: gettext_noop("By places gained"),
    Sort.NAME: gettext_noop("By name"),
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

    labels = {each: each.label if isinstance(each, WeightClass) else _(_LABELS[each]) for each in BOARDS}
    context = {
        "title": _("Scoreboard: %(board)s") % {"board": labels[board]},
        "description": _(_DESCRIPTIONS.get(board, _DESCRIPTIONS[Board.OVERALL])) % {"fights": OPENING_FIGHTS},
        "boards": labels,
        "board": board,
        "sort": sort,
        "sorts": {key: _(label) for key, label in _SORT_LABELS.items()},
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
