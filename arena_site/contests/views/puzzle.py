"""The puzzle: the builder with a boss to beat, and each day's results."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from arena_site.accounts.access import player_of
from arena_site.common.addresses import link_to
from arena_site.common.paging import numbered
from arena_site.common.requests import Request
from arena_site.contests.models import Answer, Puzzle
from arena_site.contests.playing.answering import answer_puzzle
from arena_site.contests.playing.sealing import Refused
from arena_site.contests.rules import puzzles
from arena_site.contests.tags import as_score, star_marks
from arena_site.contests.views.entering import UnderATwist
from arena_site.hourly.masthead import masthead_of
from arena_site.workshop.field import Opponent
from arena_site.workshop.panels import odds_against
from gladiators.rules.build import Build
from gladiators.sheet import Sheet

_BOARD_PLACES = 10
_BEST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class OwnResult:
    """A player's own, on one puzzle."""

    best: Answer | None = None
    place: int = 0
    streak: int = 0
    """As that puzzle left it. While its day lasts, the one that they brought still stands."""
    line_to_share: str = ""


class ForThePuzzle(UnderATwist):
    """The main button keeps the score. Once its day has ended, a puzzle can still be tried."""

    template = "contests/puzzle.html"
    is_sealed = False
    not_kept = "That score is not kept."

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.twist, self.address = puzzle, puzzle.twist, reverse("answer_puzzle", args=[puzzle.pk])

    def page_address(self, sheet: Sheet) -> str:
        return reverse("puzzle") if self.puzzle.is_open() else self.address

    def opponents(self, request: Request) -> list[Opponent]:
        return [Opponent(self.puzzle.boss, is_of_a_contest=True)]

    def opening_sheet(self, request: Request) -> Sheet:
        best = self.puzzle.answers.filter(owner=request.user.pk).first() if request.user.pk else None
        return Sheet.of(best.build) if best else super().opening_sheet(request)

    def opening_build(self) -> Build:
        return puzzles.opening_build(self.puzzle.boss, self.twist)

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        puzzle = self.puzzle
        yesterday = Answer.objects.revealed().filter(puzzle=puzzle.pk - 1).select_related("owner")
        return super().context(request, sheet) | {
            "title": str(puzzle),
            "description": f"Beat {puzzle.boss.name} with {self.twist.budget} points. Par is {as_score(puzzle.par)}.",
            "puzzle": puzzle,
            "closes_at": puzzle.ends_at,
            "own": _own_result(request, puzzle),
            "board": puzzle.answers.for_the_board()[:_BOARD_PLACES],
            "yesterdays_best": yesterday.ranked()[:_BEST_SHOWN],
        }

    def check_may_enter(self, request: Request) -> None:
        if not self.puzzle.is_open():
            raise Refused(f"{self.puzzle} has ended, so a score no longer counts. You can still try it.")

    def odds(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        boss = self.puzzle.boss
        odds = odds_against(sheet, self.opponents(request), masthead_of(request).rules)
        score = puzzles.score_for(odds["win"])
        return odds | {
            "boss": boss,
            "score": score,
            "stars": puzzles.stars_for(score, self.puzzle.par),
            "next_star": next((needed for needed in self.puzzle.star_scores if needed > score), None),
        }

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        best = answer_puzzle(player_of(request), self.puzzle, sheet.review.build)
        if best.build != sheet.review.build:
            raise Refused(f"It does not beat your best, which is {as_score(best.score)} with {best.points} points.")
        messages.success(request, f"Your score of {as_score(best.score)} is kept.", extra_tags="saved")
        return redirect("puzzle")


@require_http_methods(["GET", "HEAD", "POST"])
def todays_puzzle(request: Request) -> HttpResponse:
    latest = Puzzle.objects.order_by("pk").last()
    if latest and latest.is_open():
        return ForThePuzzle(latest).serve(request, "")
    return render(request, "contests/no_puzzle.html", {"title": "The puzzle", "latest": latest})


def answer(request: Request, pk: int, part: str = "") -> HttpResponse:
    """The form names its puzzle, so an answer to one boss is never scored against the next."""
    return ForThePuzzle(get_object_or_404(Puzzle, pk=pk)).serve(request, part)


@require_safe
def results(request: Request, pk: int) -> HttpResponse:
    puzzle = get_object_or_404(Puzzle, pk=pk)
    is_over = not puzzle.is_open()
    answers = puzzle.answers.select_related("owner").ranked() if is_over else puzzle.answers.for_the_board()
    context = {
        "title": f"{puzzle}: {'results' if is_over else 'the board'}",
        "puzzle": puzzle,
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
    line = f"The Arena, puzzle {puzzle.pk}: {star_marks(best.stars)} {as_score(best.score)}, par {as_score(puzzle.par)}"
    if best.streak > 1:
        line += f", {best.streak} in a row"
    place = Answer.objects.ahead_of(best).count() + 1
    address = reverse("puzzle") if puzzle.is_open() else puzzle.get_absolute_url()
    return OwnResult(best, place, streak, f"{line}. {link_to(request, address)}")
