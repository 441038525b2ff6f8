"""Every laurel. A deed gives marks toward one, and it is earned with so many different marks.

A deed that is counted twice therefore changes nothing. Keys and marks are stored, so they never change.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.trials import MOST_STARS
from arena_site.laurels.rules.deeds import (
    AnsweredAPuzzle,
    Deed,
    EarnedABelt,
    FellTogether,
    Learned,
    MovedUp,
    TookATitle,
    WonABattle,
    WonAContest,
    WonASeason,
    WonATie,
)
from arena_site.lessons.rules.course import CHAPTER_NAMES, EVERY_STAR
from gladiators.rules.twists import TWISTS
from titles.rules.classes import CLASSES, WeightClass

LONG_ODDS = 0.1

Test = Callable[[Any], bool | Iterable[object]]
"""Whether a deed earns it or, where that takes several, the deed's marks."""


@dataclass(frozen=True, slots=True)
class Definition:
    key: str
    name: str
    asks: str
    kind: type[Deed]
    test: Test
    goal: int = 1
    family: str = ""
    is_a_streak: bool = False
    """Then its marks are the longest run so far, which is no progress once that run has ended."""

    def marks_for(self, deed: Deed) -> list[str]:
        found = self.test(deed) if isinstance(deed, self.kind) else False
        return ["done"] * found if isinstance(found, bool) else list(map(str, found))

    @property
    def comes_of_a_battle(self) -> bool:
        return self.family in ("arena", "titles")


def _always(deed: Deed) -> bool:
    return True


def _master(number: int, chapter: str) -> Definition:
    asks = f"Earn a star against the master of {chapter}."
    return Definition(f"master-{number}", f"Master of {chapter}", asks, Learned, lambda done: number in done.masters)


_FAMILIES = {
    "arena": [
        Definition("first-win", "First Blood", "Win a battle.", WonABattle, _always),
        Definition(
            "long-odds",
            "Long Odds",
            "Win a battle with under a 10% chance.",
            WonABattle,
            lambda won: won.chance < LONG_ODDS,
        ),
        Definition(
            "by-a-thread",
            "By a Thread",
            "Win a battle with 1 health left.",
            WonABattle,
            lambda won: won.health_left == 1,
        ),
        Definition("double-knock-out", "Both Down", "Be in a double knock-out.", FellTogether, _always),
        Definition(
            "ten-running",
            "Ten Running",
            "Win ten battles in a row with one gladiator.",
            WonABattle,
            lambda won: range(won.streak),
            10,
            is_a_streak=True,
        ),
        Definition(
            "mars",
            "Mars Landing",
            "Bring a gladiator up to Mars.",
            MovedUp,
            lambda moved: moved.weight_class is WeightClass.MARS,
        ),
        Definition(
            "hunter",
            "Hunter Hunted",
            "Beat a hunter with the gladiator that it was built to beat.",
            WonABattle,
            lambda won: won.beat_its_hunter,
        ),
    ],
    "titles": [
        Definition("title", "Crowned", "Take a title.", TookATitle, _always),
        Definition("belt", "Belted", "Earn a belt.", EarnedABelt, _always),
        Definition(
            "five-classes",
            "Five Crowns",
            "Take a title in each of the five classes.",
            TookATitle,
            lambda took: [took.weight_class],
            len(CLASSES),
        ),
        Definition(
            "usurper", "Usurper", "Take a title from another player.", TookATitle, lambda took: took.from_a_player
        ),
        Definition(
            "double-bill",
            "Double Bill",
            "Win two title fights on one fight night.",
            WonABattle,
            lambda won: won.title_fights_that_night > 1,
        ),
        Definition("dynasty", "Dynasty", "Take a title with an heir.", TookATitle, lambda took: took.by_an_heir),
    ],
    "contests": [
        Definition("duel", "Duelist", "Win a duel.", WonAContest, lambda won: won.kind == Format.DUEL),
        Definition(
            "five-rivals",
            "All Comers",
            "Win ties against five different players.",
            WonATie,
            lambda won: filter(None, [won.loser]),
            5,
        ),
        Definition("daily-cup", "Cup of the Day", "Win a daily cup.", WonAContest, lambda won: won.is_daily),
        Definition("league", "Top of the Table", "Win a league.", WonAContest, lambda won: won.kind == Format.LEAGUE),
        Definition(
            "every-twist",
            "Any Way You Like",
            "Win a tie under every twist.",
            WonATie,
            lambda won: [won.twist],
            len(TWISTS),
        ),
        Definition("season", "Player of the Month", "Win a season.", WonASeason, _always),
    ],
    "puzzles": [
        Definition(
            "three-stars",
            "Three Stars",
            "Earn three stars in a puzzle.",
            AnsweredAPuzzle,
            lambda answer: answer.stars == MOST_STARS,
        ),
        Definition(
            "over-par",
            "Better than the House",
            "Beat par in a puzzle.",
            AnsweredAPuzzle,
            lambda answer: answer.score > answer.par,
        ),
        Definition(
            "streak-7",
            "A Week of Stars",
            "Earn a star in 7 puzzles running.",
            AnsweredAPuzzle,
            lambda answer: range(answer.streak),
            7,
            is_a_streak=True,
        ),
        Definition(
            "streak-30",
            "A Month of Stars",
            "Earn a star in 30 puzzles running.",
            AnsweredAPuzzle,
            lambda answer: range(answer.streak),
            30,
            is_a_streak=True,
        ),
    ],
    "lessons": [
        *(_master(number, chapter) for number, chapter in enumerate(CHAPTER_NAMES, 1)),
        Definition(
            "every-star",
            "Top of the Class",
            "Earn every star in the lessons.",
            Learned,
            lambda done: range(done.stars),
            EVERY_STAR,
        ),
    ],
}
DEFINITIONS = {each.key: replace(each, family=family) for family, of_it in _FAMILIES.items() for each in of_it}
