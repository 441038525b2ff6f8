"""The API's routes for the daily cups, the puzzle and the season, which give nothing private or sealed."""

from typing import Annotated

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Query, Router

from arena_site.api import contest_schemas, schemas
from arena_site.api.arena_endpoints import DEFAULT_LIMIT, Cursor, Id, Limit, answers
from arena_site.api.serializers import Data, each, page, public_name, ranked_page
from arena_site.common.params import LARGEST_ID
from arena_site.contests.export import bosses_data, matches_data
from arena_site.contests.models import Answer, Contest, Puzzle, SeasonLine
from arena_site.contests.rules.seasons import Feat
from arena_site.contests.rules.trials import CERTAINTY
from combat.rules.career import month_of

Month = Annotated[str | None, Query(pattern="^[0-9]{4}-(0[1-9]|1[0-2])$", description="Such as 2026-12.")]
Number = Annotated[int | None, Query(ge=1, le=LARGEST_ID, description="The latest, if left out.")]

router = Router(by_alias=True)


@router.get("/cups", response=answers(schemas.Page[contest_schemas.Cup]))
def list_cups(request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """The daily cups, newest first. Duels and hosted contests are private."""
    return page(Contest.objects.filter(daily=True).with_entry_count(), "-pk", cursor, limit, each(_cup))


@router.get("/cups/{id}", response=answers(contest_schemas.CupInFull))
def get_cup(request: HttpRequest, id: Id) -> Data:
    cup = get_object_or_404(Contest.objects.with_entry_count(), daily=True, pk=id)
    rows = cup.entries.select_related("owner")
    revealed = list(rows.revealed().order_by("place")) if cup.is_drawn else []
    return _cup(cup) | {
        "entrants": sorted(filter(None, (public_name(row.owner) for row in rows.defer("name", "build_data")))),
        "entries": [
            {"id": row.pk, "player": public_name(row.owner), "house": row.is_house, "rank": row.rank}
            | {"build": row.build.to_data()}
            for row in revealed
        ],
        "ties": matches_data(cup, revealed) if revealed else [],
    }


@router.get("/puzzle", response=answers(contest_schemas.Puzzle))
def get_puzzle(
    request: HttpRequest, number: Number = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Data:
    """With each player's best answer, in rank order. Scores and par are chances, from 0 to 1."""
    puzzle = Puzzle.objects.filter(Q(pk=number) if number else Q()).order_by("pk").last()
    if puzzle is None:
        raise Http404
    is_over = not puzzle.is_open()

    def answer(row: Answer) -> Data:
        build = row.build.to_data() if is_over else None
        return {"player": public_name(row.owner), "score": row.score / CERTAINTY, "stars": row.stars, "build": build}

    return {name: getattr(puzzle, name) for name in ("number", "day", "starts_at", "ends_at")} | {
        "twist": puzzle.twist_key,
        "budget": puzzle.twist.budget,
        **bosses_data(puzzle),
        "par": puzzle.par / CERTAINTY,
        "par_build": puzzle.par_build.to_data() if is_over else None,
        "answers": ranked_page(
            Answer.objects.filter(puzzle=puzzle).ranked().select_related("owner"), cursor, limit, answer
        ),
    }


@router.get("/season", response=answers(contest_schemas.Season))
def get_season(request: HttpRequest, month: Month = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Data:
    """A month's table of players, best first. This month's, if none is given."""
    number = int(month.replace("-", "")) if month else month_of(timezone.now())
    lines = SeasonLine.objects.filter(month=number).ranked().select_related("player")

    def line(row: SeasonLine) -> Data:
        points = {feat: row.by_feat.get(feat, 0) for feat in Feat}
        return {"player": public_name(row.player), "total": row.total, "points": points}

    return {"month": f"{number // 100:04}-{number % 100:02}", "table": ranked_page(lines, cursor, limit, line)}


def _cup(row: Contest) -> Data:
    same = {name: getattr(row, name) for name in ("id", "state", "closes_at", "entry_count", "rounds_done")}
    return same | {"twist": row.twist_key, "winner": row.winner_id}
