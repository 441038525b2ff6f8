"""Keeps a reader's solutions to the lessons: a player's as rows, and a visitor's in their session."""

import json
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from arena_site.accounts.models import Player
from arena_site.common.throttle import RateLimit
from arena_site.contests.rules import trials
from arena_site.lessons.models import Solution
from arena_site.lessons.rules.course import Stars, lessons
from arena_site.lessons.rules.lesson import Lesson
from gladiators.rules.build import Build

starred = Signal()
"""This is sent with a `player_id` and all their `stars`, inside the transaction that has stored a solution."""

_IN_THE_SESSION = "lessons"
_VISITORS_BYTES_A_DAY = 1_000_000
_STORED = ("name", "build_data", "look", "score", "stars")


def solution_to(lesson: Lesson, build: Build) -> Solution:
    """Scores a build, without storing it."""
    score = trials.score_for(lesson.trial.chance(build))
    stars = trials.stars_for(score, lesson.par)
    return Solution(lesson=lesson.slug, score=score, stars=stars, **Solution.fields_for(build))


def solutions_of(request: HttpRequest) -> dict[str, Solution]:
    """Returns the reader's best solutions, by each lesson's slug."""
    if isinstance(request.user, Player):
        return {each.lesson: each for each in request.user.solutions.all()}
    return {slug: Solution(lesson=slug, **fields) for slug, fields in request.session.get(_IN_THE_SESSION, {}).items()}


def stars_of(request: HttpRequest) -> Stars:
    return {slug: each.stars for slug, each in solutions_of(request).items()}


def keep(request: HttpRequest, solution: Solution) -> Solution:
    """Keeps the solution unless an earlier one scores higher, and returns the better of the two."""
    if isinstance(request.user, Player):
        return _store(request.user, solution)
    best = solutions_of(request).get(solution.lesson)
    if best and best.score > solution.score:
        return best
    fields = _fields_of(solution)
    RateLimit(request, "lessons", _VISITORS_BYTES_A_DAY, seconds=86400).take(len(json.dumps(fields)))
    request.session[_IN_THE_SESSION] = request.session.get(_IN_THE_SESSION, {}) | {solution.lesson: fields}
    return solution


@receiver(user_logged_in)
def store_solutions_on_sign_in(request: HttpRequest, user: Player, **_: object) -> None:
    for slug, fields in request.session.get(_IN_THE_SESSION, {}).items():
        _store(user, Solution(lesson=slug, **fields))
    request.session.pop(_IN_THE_SESSION, None)


def own_data(player: Player) -> dict[str, Any]:
    solutions = sorted(player.solutions.all(), key=lambda each: lessons()[each.lesson].number)
    return {
        "lessons": [
            {"lesson": each.lesson, "build": each.build.to_data(), "stars": each.stars}
            | {"score": each.score / trials.CERTAINTY}
            for each in solutions
        ]
    }


@transaction.atomic
def _store(player: Player, solution: Solution) -> Solution:
    Player.objects.lock_for_update(player.pk)
    if better := player.solutions.filter(lesson=solution.lesson, score__gt=solution.score).first():
        return better
    player.solutions.update_or_create(lesson=solution.lesson, defaults=_fields_of(solution))
    starred.send(None, player_id=player.pk, stars=dict(player.solutions.values_list("lesson", "stars")))
    return solution


def _fields_of(solution: Solution) -> dict[str, Any]:
    return {name: getattr(solution, name) for name in _STORED}
