"""The page that compares a player's drafts side by side."""

from dataclasses import dataclass
from statistics import fmean

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from arena_site.accounts.access import player_of
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly, for_at_most
from arena_site.hourly.status import status_of
from arena_site.workshop import opponent_queries, pins
from arena_site.workshop.odds_panels import match_up
from gladiators.models import Gladiator, Stage
from gladiators.namesakes import with_namesakes_marked

MOST_COMPARED = 8

_GRID_SECONDS = 3.0


@dataclass(frozen=True, slots=True)
class Cell:
    chance: float
    is_best: bool


@require_safe
@login_required
@costly
def compare(request: Request) -> HttpResponse:
    drafts = with_namesakes_marked(player_of(request).gladiators.exclude(stage=Stage.ENTERED).order_by("-pk"))
    ticked = [each for each in drafts if str(each.pk) in request.GET.getlist("draft")]
    compared, chosen = (ticked or drafts)[:MOST_COMPARED], pins.pinned(request)
    opponents = chosen or ([] if status_of(request).hidden else opponent_queries.champions())
    rows = _grid(request, compared, opponents)
    context = {
        "title": _("Compare your drafts"),
        "drafts": drafts,
        "compared": compared,
        "most": MOST_COMPARED,
        "are_too_many": len(ticked) > MOST_COMPARED,
        "opponents": opponents,
        "are_pinned": bool(chosen),
        "rows": rows,
        "left_out": compared[len(rows) :],
    }
    return render(request, "workshop/compare.html", context)


def _grid(
    request: Request, drafts: list[Gladiator], opponents: list[opponent_queries.Opponent]
) -> list[tuple[Gladiator, list[Cell]]]:
    """Returns a row for each draft that there was time to finish. It begins with the chance against the field."""
    everyone, rules = [*opponents, *opponent_queries.the_field()], status_of(request).rules
    wanted = (match_up(draft.build, each, rules).odds.first for draft in drafts for each in everyone)
    found = list(for_at_most(_GRID_SECONDS, wanted))
    rows = []
    for start in range(0, len(found) - len(everyone) + 1, len(everyone)):
        chances = found[start : start + len(everyone)]
        against_each, against_the_field = chances[: len(opponents)], chances[len(opponents) :]
        rows.append([fmean(against_the_field), *against_each])
    best = [max(column) for column in zip(*rows, strict=True)]
    return [
        (draft, [Cell(chance, len(rows) > 1 and chance == top) for chance, top in zip(row, best, strict=True)])
        for draft, row in zip(drafts, rows, strict=False)
    ]
