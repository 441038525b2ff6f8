"""The map of the lessons, the builder for one, and the fights that follow a star."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from arena_site.common.request_type import Request
from arena_site.common.throttle import costly
from arena_site.contests.builder_against_bosses import ForATrial, fight_page
from arena_site.contests.rules.trials import star_scores
from arena_site.contests.services.sealed_entries import Refused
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
    """Each lesson, with the reader's stars in it."""


class ForALesson(ForATrial):
    """Building for a lesson, where the main button keeps a build that earns a star, and plays its fight."""

    template = "lessons/lesson.html"
    not_kept = gettext_lazy("Not yet.")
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
            "title": lesson.heading,
            "description": lesson.problem,
            "lesson": lesson,
            "chapter": course.chapter_of(lesson),
            "best": progress.solutions_of(request).get(lesson.slug),
            "fixed": fixed,
        }

    def keep(self, request: Request, sheet: Sheet) -> HttpResponse:
        if not course.chapter_of(self.lesson).is_open(progress.stars_of(request)):
            way_out = _("If you have been signed out, sign in: your build comes with you.")
            raise Refused(f"{_why_closed(self.lesson)} {way_out}")
        solution = progress.solution_to(self.lesson, sheet.review.build)
        if not solution.stars:
            message = _("That scores %(score)s, and the first star is at %(needed)s.")
            raise Refused(message % {"score": as_score(solution.score), "needed": as_score(star_scores(self.par)[0])})
        if (best := progress.keep(request, solution)) is not solution:
            message = _("That scores %(score)s, and your best is %(best)s.")
            raise Refused(message % {"score": as_score(solution.score), "best": as_score(best.score)})
        message = ngettext("%(stars)s star earned.", "%(stars)s stars earned.", solution.stars)
        messages.success(request, message % {"stars": solution.stars})
        return redirect("lesson_fight", self.lesson.slug, 1)


@require_safe
def lesson_map(request: Request) -> HttpResponse:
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
        "title": _("Lessons"),
        "description": _("Learn why builds win, one boss at a time."),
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
    """Plays the reader's best solution against one of the lesson's bosses."""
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
    message = _("%(chapter)s opens with %(stars)s stars in %(previous)s, or one against its final boss.")
    return message % {"chapter": chapter.name, "stars": course.STARS_TO_OPEN, "previous": before.name}
