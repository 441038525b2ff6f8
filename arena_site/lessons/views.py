"""The map of the lessons, the builder for one, and the fights that follow a star."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from arena_site.common.requests import Request
from arena_site.common.tags import counted
from arena_site.common.throttle import costly
from arena_site.contests.boss_builder import ForATrial, fight_page
from arena_site.contests.playing.sealing import Refused
from arena_site.contests.rules.trials import star_scores
from arena_site.contests.tags import as_score
from arena_site.lessons import progress
from arena_site.lessons.rules import course
from arena_site.lessons.rules.course import Chapter
from arena_site.lessons.rules.lesson import Lesson
from gladiators.sheet import Sheet


@dataclass(frozen=True, slots=True)
class ChapterOnTheMap:
    chapter: Chapter
    is_open: bool
    stars: int
    lessons: list[tuple[Lesson, int]]
    """Each with its stars."""


class ForALesson(ForATrial):
    """The main button keeps a build that earns a star, and plays it."""

    template = "lessons/lesson.html"
    not_kept = "Not yet."
    is_for_oneself = True

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.trial, lesson.par, reverse("lesson", args=[lesson.slug]))
        self.lesson, self.locked = lesson, lesson.locked

    def opening_sheet(self, request: Request) -> Sheet:
        best = progress.solutions_of(request).get(self.lesson.slug)
        return Sheet.from_stock(best.build if best else self.lesson.opening)

    def context(self, request: Request, sheet: Sheet) -> dict[str, Any]:
        lesson = self.lesson
        fixed = [limit for limit in self.twist.limits if limit.trait.key in lesson.locked and limit.lowest]
        return super().context(request, sheet) | {
            "title": f"Lesson {lesson.number}: {lesson.title}",
            "description": lesson.problem,
            "lesson": lesson,
            "chapter": course.chapter_of(lesson),
            "best": progress.solutions_of(request).get(lesson.slug),
            "fixed": fixed,
        }

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        if not course.chapter_of(self.lesson).is_open(progress.stars_of(request)):
            raise Refused(
                f"{_why_closed(self.lesson)} If you have been signed out, sign in: your build comes with you."
            )
        solution = progress.solution_to(self.lesson, sheet.review.build)
        if not solution.stars:
            first_star = as_score(star_scores(self.par)[0])
            raise Refused(f"That scores {as_score(solution.score)}, and the first star is at {first_star}.")
        if (best := progress.keep(request, solution)) is not solution:
            raise Refused(f"That scores {as_score(solution.score)}, and your best is {as_score(best.score)}.")
        messages.success(request, f"{counted(solution.stars, 'star')} earned.")
        return redirect("lesson_fight", self.lesson.slug, 1)


@require_safe
def the_map(request: Request) -> HttpResponse:
    stars = progress.stars_of(request)
    chapters = [
        ChapterOnTheMap(
            chapter,
            chapter.is_open(stars),
            chapter.stars_in(stars),
            [(lesson, stars.get(lesson.slug, 0)) for lesson in chapter.lessons],
        )
        for chapter in course.chapters()
    ]
    context = {
        "title": "Lessons",
        "description": "Why builds win, one boss at a time. The first takes a minute.",
        "chapters": chapters,
        "star_count": sum(stars.values()),
        "every_star": course.EVERY_STAR,
        "stars_to_open": course.STARS_TO_OPEN,
        "next_lesson": course.next_lesson(stars),
    }
    return render(request, "lessons/map.html", context)


def lesson_page(request: Request, slug: str, part: str = "") -> HttpResponse:
    lesson = _lesson(slug)
    if request.method != "POST" and not course.chapter_of(lesson).is_open(progress.stars_of(request)):
        messages.info(request, _why_closed(lesson))
        return redirect("lessons")
    return ForALesson(lesson).serve(request, part)


@require_safe
@costly
def fight(request: Request, slug: str, number: int) -> HttpResponse:
    """Of the reader's own solution."""
    lesson, solutions = _lesson(slug), progress.solutions_of(request)
    if not (best := solutions.get(slug)):
        return redirect("lesson", slug)
    stars = {slug: each.stars for slug, each in solutions.items()}
    context = {"lesson": lesson, "best": best, "next_lesson": course.next_lesson(stars, after=lesson.number)}
    return fight_page(request, lesson.trial, best.build, number, "lessons/fight.html", **context)


def _lesson(slug: str) -> Lesson:
    if slug not in course.lessons():
        raise Http404
    return course.lessons()[slug]


def _why_closed(lesson: Lesson) -> str:
    chapter = course.chapter_of(lesson)
    before = course.chapters()[chapter.number - 2]
    return f"{chapter.name} opens with {course.STARS_TO_OPEN} stars in {before.name}, or one against its master."
