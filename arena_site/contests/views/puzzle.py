"""The puzzle's pages: the builder with the day's bosses, its fights, and each day's results."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.accounts.access import player_of
from arena_site.common.absolute_urls import url_to_share
from arena_site.common.paging import numbered
from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.contests.builder_against_bosses import ForATrial, fight_page
from arena_site.contests.models import Answer, Puzzle
from arena_site.contests.rules import puzzles
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.contests.services.sealed_entries import Refused
from arena_site.contests.tags import as_score, star_marks
from gladiators.rules.build import Build
from gladiators.sheet import Sheet

_BOARD_PLACES = 10
_BEST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class OwnResult:
    """How the reader stands in one puzzle."""

    best: Answer | None = None
    place: int = 0
    streak: int = 0
    """This is the streak as the puzzle left it. While its day lasts, the one that they brought still stands."""
    text_to_share: str = ""


class ForThePuzzle(ForATrial):
    """The main button keeps the score. Once its day has ended, a puzzle can still be tried."""

    template = "contests/puzzle.html"

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.trial, puzzle.par, reverse("answer_puzzle", args=[puzzle.pk]))
        self.puzzle = puzzle

    def page_url(self, sheet: Sheet) -> str:
        return reverse("puzzle") if self.puzzle.is_open() else self.url

    def opening_sheet(self, request: Request) -> Sheet:
        best = self.puzzle.answers.filter(owner=request.user.pk).first() if request.user.pk else None
        return Sheet.of(best.build) if best else super().opening_sheet(request)

    def opening_build(self) -> Build:
        return puzzles.opening_build(self.trial)

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        puzzle, names = self.puzzle, get_text_list([boss.name for boss in self.puzzle.bosses], _("and"))
        yesterday = Answer.objects.revealed().filter(puzzle=puzzle.pk - 1).select_related("owner")
        return super().context(request, sheet) | {
            "title": str(puzzle),
            "description": _("Beat %(bosses)s with only %(budget)s points.")
            % {"bosses": names, "budget": self.twist.budget},
            "puzzle": puzzle,
            "closes_at": puzzle.ends_at,
            "own": _own_result(request, puzzle),
            "board": puzzle.answers.for_the_board()[:_BOARD_PLACES],
            "yesterdays_best": yesterday.ranked()[:_BEST_SHOWN],
        }

    def check_may_enter(self, request: Request) -> None:
        if not self.puzzle.is_open():
            raise Refused(
                _("%(puzzle)s has ended. You can still try it, but no score counts.") % {"puzzle": self.puzzle}
            )

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        best = answer_puzzle(player_of(request), self.puzzle, sheet.review.build)
        if best.build != sheet.review.build:
            refusal = ngettext(
                "It does not beat your best, which is %(score)s with %(points)s point.",
                "It does not beat your best, which is %(score)s with %(points)s points.",
                best.points,
            )
            raise Refused(refusal % {"score": as_score(best.score), "points": best.points})
        saved = _("Your score of %(score)s is saved.") % {"score": as_score(best.score)}
        messages.success(request, saved, extra_tags="saved")
        return redirect("puzzle_fight", self.puzzle.pk, 1)


@require_http_methods(["GET", "HEAD", "POST"])
def todays_puzzle(request: Request) -> HttpResponse:
    latest = Puzzle.objects.order_by("pk").last()
    if latest and latest.is_open():
        return ForThePuzzle(latest).serve(request, "")
    return render(request, "contests/no_puzzle.html", {"title": _("The puzzle"), "latest": latest})


def answer(request: Request, pk: int, part: str = "") -> HttpResponse:
    """The form names its puzzle, so an answer is never scored against the next day's bosses."""
    return ForThePuzzle(get_object_or_404(Puzzle, pk=pk)).serve(request, part)


@require_safe
@login_required
@costly
def fight(request: Request, pk: int, number: int) -> HttpResponse:
    """Replays the reader's own best answer."""
    puzzle = get_object_or_404(Puzzle, pk=pk)
    best = player_of(request).answers.filter(puzzle=puzzle).first()
    if best is None:
        return redirect("answer_puzzle", pk)
    template = "contests/puzzle_fight.html"
    return fight_page(request, puzzle.trial, best.build, number, template, puzzle=puzzle, best=best)


@require_safe
def results(request: Request, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=pk)
    is_over = not puzzle.is_open()
    answers = puzzle.answers.select_related("owner").ranked() if is_over else puzzle.answers.for_the_board()
    context = {
        "title": _("Scores for %(puzzle)s") % {"puzzle": puzzle},
        "puzzle": puzzle,
        "trial": puzzle.trial,
        "star_scores": puzzle.star_scores,
        "is_over": is_over,
        "own": _own_result(request, puzzle),
        "page": numbered(answers, request.GET),
    }
    return render(request, "contests/puzzle_results.html", context)


def _own_result(request: Request, puzzle: Puzzle) -> OwnResult:
    if not request.user.is_authenticated:
        return OwnResult()
    player = player_of(request)
    best = player.answers.filter(puzzle=puzzle).first()
    streak = (best.streak if best else 0) or (puzzle.streak_brought_by(player) if puzzle.is_open() else 0)
    if best is None:
        return OwnResult(streak=streak)
    place = Answer.objects.ahead_of(best).count() + 1
    path = reverse("puzzle") if puzzle.is_open() else puzzle.get_absolute_url()
    return OwnResult(best, place, streak, f"{_text_to_share(puzzle, best)} {url_to_share(request, path)}")


def _text_to_share(puzzle: Puzzle, best: Answer) -> str:
    marks = "".join(puzzles.mark_for(odds.first) for odds in puzzle.trial.odds(best.build))
    result = f"{marks} {star_marks(best.stars)} {as_score(best.score)}"
    values = {"number": puzzle.pk, "result": result, "par": as_score(puzzle.par), "streak": best.streak}
    if best.streak > 1:
        return _("The Arena, puzzle %(number)s: %(result)s, par %(par)s, %(streak)s in a row.") % values
    return _("The Arena, puzzle %(number)s: %(result)s, par %(par)s.") % values
