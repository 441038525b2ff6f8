"""The lessons as data: each needs its idea, and none ever changes."""

from hashlib import sha256
from random import Random

import pytest

from arena_site.contests.rules.trials import score_for, stars_for
from arena_site.lessons.rules import course
from arena_site.lessons.rules.lesson import PARTS
from combat.rules.search import outcome_of
from gladiators.rules.starters import STARTERS
from gladiators.rules.twist_fitting import starters_for

LESSONS = list(course.lessons().values())
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=course.lessons())

# Players' stars rest on these, so no fingerprint may change.
RELEASED = {
    "the-eel": "c10c60867fd2",
    "the-kettle": "2814b63feb96",
    "the-moth": "b0ec213b9224",
    "the-gunslinger": "c39068c26d72",
    "the-anvil": "40955823927c",
    "the-gatekeeper": "1e6c4d401122",
    "the-whisperer": "d5d1a42ce61c",
    "the-sparks": "1fff483f43e7",
    "the-surgeon": "3e9322010e43",
    "the-leak": "5310d7dca443",
    "the-troll": "59c3ce900cbe",
    "the-siege": "815a3fd4a577",
    "the-second-helping": "d4bc59c49216",
    "the-runts": "c257662e8d07",
    "the-juggler": "d4f05ab9bd47",
    "the-mirror": "80b927868862",
    "the-pauper": "0b319641e37b",
    "the-treasurer": "ee0aa9aac317",
    "the-gambler": "ed4d53899437",
    "the-wall": "8126b04f13a9",
    "salt-and-pepper": "50949c0c96b2",
    "the-reader": "64e3c271a2d0",
    "bare-knuckles": "dc8d9f2d64f0",
    "the-triumvirate": "74cf0c78e864",
}


def stars(lesson, build):
    return stars_for(score_for(lesson.trial.chance(build)), lesson.par)


def test_there_are_four_chapters_of_six():
    assert [lesson.number for chapter in course.chapters() for lesson in chapter.lessons] == list(range(1, 25))
    assert all(1 <= len(each.bosses) <= 3 and all(boss.build.chosen_look for boss in each.bosses) for each in LESSONS)


@each_lesson
def test_its_model_is_legal_and_earns_three_stars_and_its_opening_none(lesson):
    assert all(map(lesson.trial.twist.allows, (lesson.model, lesson.opening)))
    assert stars(lesson, lesson.model) == 3
    assert stars(lesson, lesson.opening) == 0


@each_lesson
def test_no_style_and_no_other_lessons_answer_earns_three(lesson):
    offered = () if lesson.locked else starters_for(lesson.trial.twist)
    others = [*(each.build for each in (*STARTERS, *offered)), *(each.model for each in LESSONS if each != lesson)]
    assert [build for build in filter(lesson.trial.twist.allows, others) if stars(lesson, build) == 3] == []


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [each for each in LESSONS if each.turns_on], ids=lambda each: each.slug)
def test_without_its_idea_a_search_finds_no_three_stars(lesson):
    locked = lesson.locked | lesson.turns_on
    found = lesson.opening
    if PARTS - locked - {"health"} and not {"health", "speed"} <= locked and lesson.turns_on != {"health"}:
        found = outcome_of(lesson.trial_with(locked).answer(Random(1), 400, [lesson.opening]))
    assert stars(lesson, found) < 3


def fingerprint(lesson):
    def numbers(build):
        attacks = [list(each.to_data().values())[1:] for each in build.attacks]
        return attacks, list(build.to_data().values())[2:]

    facts = [lesson.twist.key, lesson.twist.budget, lesson.luck, sorted(lesson.locked), lesson.par]
    facts += [numbers(lesson.opening), *((boss.luck, numbers(boss.build)) for boss in lesson.bosses)]
    return sha256(repr(facts).encode()).hexdigest()[:12]


def test_the_released_lessons_keep_their_slugs_and_their_order():
    assert list(course.lessons()) == list(RELEASED)


@each_lesson
def test_a_released_lesson_never_changes_its_numbers(lesson):
    assert fingerprint(lesson) == RELEASED[lesson.slug], f"The numbers of lesson {lesson.number} have changed."


@pytest.mark.parametrize(
    ("earned", "is_open"), [([3, 3, 2], False), ([3, 3, 3], True), ([2, 2, 2, 2, 0], False), ([0, 0, 0, 0, 0, 1], True)]
)
def test_a_chapter_opens_with_nine_stars_or_one_against_the_master(earned, is_open):
    own = {lesson.slug: count for lesson, count in zip(LESSONS, earned, strict=False)}
    assert [chapter.is_open(own) for chapter in course.chapters()] == [True, is_open, False, False]


def test_the_next_lesson_is_the_next_without_a_star_and_then_any_left_behind():
    own = {lesson.slug: 1 for lesson in LESSONS if lesson.number not in (2, 5)}
    assert [course.next_lesson(own, after).number for after in (0, 2, 24)] == [2, 5, 2]
    assert course.next_lesson(dict.fromkeys(course.lessons(), 1)) is None
