"""The lessons in their chapters, and what a player's stars open."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from arena_site.contests.rules.trials import MOST_STARS
from arena_site.lessons.rules.lesson import Lesson
from gladiators.rules.translation import gettext as _
from gladiators.rules.translation import gettext_noop

CHAPTER_NAMES = (
    gettext_noop("Striking"),
    gettext_noop("Surviving"),
    gettext_noop("Spending"),
    gettext_noop("Champions"),
)
LESSONS_A_CHAPTER = 6
STARS_TO_OPEN = 9
EVERY_STAR = len(CHAPTER_NAMES) * LESSONS_A_CHAPTER * MOST_STARS

_FOLDER = Path(__file__).parent.parent / "data"

Stars = Mapping[str, int]
"""A player's stars, by each lesson's slug."""


@dataclass(frozen=True, slots=True)
class Chapter:
    number: int
    english_name: str
    lessons: tuple[Lesson, ...]

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def master(self) -> Lesson:
        return self.lessons[-1]

    def stars_in(self, stars: Stars) -> int:
        return sum(stars.get(lesson.slug, 0) for lesson in self.lessons)

    def is_open(self, stars: Stars) -> bool:
        if self.number == 1:
            return True
        before = chapters()[self.number - 2]
        return before.stars_in(stars) >= STARS_TO_OPEN or stars.get(before.master.slug, 0) > 0


@cache
def lessons() -> dict[str, Lesson]:
    """Returns the lessons by slug, in order. Each file is named for its place and its slug."""
    found = []
    for path in sorted(_FOLDER.glob("*.toml")):
        number, slug = path.stem.split("-", 1)
        try:
            found.append(Lesson.from_data(int(number), slug, tomllib.loads(path.read_text("utf-8"))))
        except (KeyError, ValueError) as error:
            raise ValueError(f"The lesson in {path.name} cannot be read: {error!r}") from None
    return {lesson.slug: lesson for lesson in found}


@cache
def chapters() -> tuple[Chapter, ...]:
    in_order = tuple(lessons().values())
    return tuple(
        Chapter(index + 1, name, in_order[index * LESSONS_A_CHAPTER :][:LESSONS_A_CHAPTER])
        for index, name in enumerate(CHAPTER_NAMES)
    )


def chapter_of(lesson: Lesson) -> Chapter:
    return chapters()[(lesson.number - 1) // LESSONS_A_CHAPTER]


def next_lesson(stars: Stars, after: int = 0) -> Lesson | None:
    """Returns the first open lesson without a star, looking on from number `after` and then from the start."""
    waiting = [each for each in lessons().values() if not stars.get(each.slug) and chapter_of(each).is_open(stars)]
    return min(waiting, key=lambda each: (each.number <= after, each.number), default=None)
