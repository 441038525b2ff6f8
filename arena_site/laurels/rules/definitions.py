"""Every laurel. A deed gives marks toward one, and it is earned with so many different marks.

A deed that is counted twice therefore changes nothing. Keys and marks are stored, so they never change.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.trials import MOST_STARS
from arena_site.gauntlet.rules.tracks import FIGHTS
from arena_site.laurels.rules.deeds import (
    AnsweredAPuzzle,
    Deed,
    EarnedABelt,
    FellTogether,
    FinishedARun,
    Learned,
    LentAGhost,
    MadeAPick,
    MovedUp,
    PickedANight,
    TookATitle,
    WonABattle,
    WonAContest,
    WonAMatch,
    WonASeason,
)
from arena_site.lessons.rules.course import EVERY_STAR
from gladiators.rules.translation import gettext, gettext_noop
from gladiators.rules.twists import TWISTS
from titles.rules.classes import CLASSES, WeightClass

LONG_ODDS = 0.1

Test = Callable[[Any], bool | Iterable[object]]
"""A test says whether a deed earns the laurel or, where that takes several deeds, gives the deed's marks."""


@dataclass(frozen=True, slots=True)
class Definition:
    key: str
    english_name: str
    english_asks: str
    kind: type[Deed]
    test: Test
    goal: int = 1
    family: str = ""
    is_a_streak: bool = False
    """A streak's marks are the longest run so far, which is no progress once that run has ended."""

    @property
    def name(self) -> str:
        return gettext(self.english_name)

    @property
    def asks(self) -> str:
        """Says what earns it, as a whole sentence."""
        return gettext(self.english_asks)

    def marks_for(self, deed: Deed) -> list[str]:
        found = self.test(deed) if isinstance(deed, self.kind) else False
        if isinstance(found, bool):
            return ["done"] if found else []
        return [str(mark) for mark in found]

    @property
    def comes_of_a_battle(self) -> bool:
        return self.family in ("arena", "titles", "picks")


def _always(deed: Deed) -> bool:
    return True


def _master(number: int, name: str, asks: str) -> Definition:
    return Definition(f"master-{number}", name, asks, Learned, lambda done: number in done.masters)


_FAMILIES = {
    "arena": [
        Definition("first-win", gettext_noop("First Blood"), gettext_noop("Win a fight."), WonABattle, _always),
        Definition(
            "long-odds",
            gettext_noop("Long Odds"),
            gettext_noop("Win a fight with under a 10% chance."),
            WonABattle,
            lambda won: won.chance < LONG_ODDS,
        ),
        Definition(
            "by-a-thread",
            gettext_noop("By a Thread"),
            gettext_noop("Win a fight with 1 health left."),
            WonABattle,
            lambda won: won.health_left == 1,
        ),
        Definition(
            "double-knock-out",
            gettext_noop("Both Down"),
            gettext_noop("Be in a double knock-out."),
            FellTogether,
            _always,
        ),
        Definition(
            "ten-running",
            gettext_noop("Ten Running"),
            gettext_noop("Win ten fights in a row with one gladiator."),
            WonABattle,
            lambda won: range(won.streak),
            goal=10,
            is_a_streak=True,
        ),
        Definition(
            "mars",
            gettext_noop("Mars Landing"),
            gettext_noop("Bring a gladiator up to Mars."),
            MovedUp,
            lambda moved: moved.weight_class is WeightClass.MARS,
        ),
        Definition(
            "hunter",
            gettext_noop("Hunter Hunted"),
            gettext_noop("Beat a hunter with the gladiator that it was built to beat."),
            WonABattle,
            lambda won: won.beat_its_hunter,
        ),
    ],
    "titles": [
        Definition("title", gettext_noop("Crowned"), gettext_noop("Take a title."), TookATitle, _always),
        Definition("belt", gettext_noop("Belted"), gettext_noop("Earn a belt."), EarnedABelt, _always),
        Definition(
            "five-classes",
            gettext_noop("Five Crowns"),
            gettext_noop("Take a title in each of the five classes."),
            TookATitle,
            lambda took: [took.weight_class],
            goal=len(CLASSES),
        ),
        Definition(
            "usurper",
            gettext_noop("Usurper"),
            gettext_noop("Take a title from another player."),
            TookATitle,
            lambda took: took.from_a_player,
        ),
        Definition(
            "double-bill",
            gettext_noop("Double Bill"),
            gettext_noop("Win two title fights on one fight night."),
            WonABattle,
            lambda won: won.title_fights_that_night > 1,
        ),
        Definition(
            "dynasty",
            gettext_noop("Dynasty"),
            gettext_noop("Take a title with an heir."),
            TookATitle,
            lambda took: took.by_an_heir,
        ),
        Definition(
            "right-guard",
            gettext_noop("Saw It Coming"),
            gettext_noop("Win a title fight as the underdog, with the right guard."),
            WonABattle,
            lambda won: won.outguessed_the_favorite,
        ),
    ],
    "picks": [
        Definition(
            "five-picks",
            gettext_noop("Crystal Ball"),
            gettext_noop("Make five right picks in a row."),
            MadeAPick,
            lambda picked: range(picked.streak),
            goal=5,
            is_a_streak=True,
        ),
        Definition(
            "clean-sweep",
            gettext_noop("Clean Sweep"),
            gettext_noop("Make three or more picks on one night, and get them all right."),
            PickedANight,
            lambda night: night.right >= 3 and not night.wrong,
        ),
    ],
    "contests": [
        Definition(
            "duel",
            gettext_noop("Duelist"),
            gettext_noop("Win a duel."),
            WonAContest,
            lambda won: won.kind == Format.DUEL,
        ),
        Definition(
            "five-rivals",
            gettext_noop("All Comers"),
            gettext_noop("Win matches against five different players."),
            WonAMatch,
            lambda won: [won.loser] if won.loser else [],
            goal=5,
        ),
        Definition(
            "daily-cup",
            gettext_noop("Cup of the Day"),
            gettext_noop("Win a daily cup."),
            WonAContest,
            lambda won: won.is_daily,
        ),
        Definition(
            "league",
            gettext_noop("Top of the Table"),
            gettext_noop("Win a league."),
            WonAContest,
            lambda won: won.kind == Format.LEAGUE,
        ),
        Definition(
            "every-twist",
            gettext_noop("Any Way You Like"),
            gettext_noop("Win a match under every twist."),
            WonAMatch,
            lambda won: [won.twist],
            goal=len(TWISTS),
        ),
        Definition("season", gettext_noop("Player of the Month"), gettext_noop("Win a season."), WonASeason, _always),
    ],
    "gauntlets": [
        Definition(
            "ten-wins",
            gettext_noop("Perfect Ten"),
            gettext_noop("Win all ten fights of a day's gauntlet."),
            FinishedARun,
            lambda run: run.wins == FIGHTS,
        ),
        Definition(
            "gauntlet-par",
            gettext_noop("Thinking Ahead"),
            gettext_noop("Beat par in a day's gauntlet."),
            FinishedARun,
            lambda run: run.beat_par,
        ),
        Definition(
            "haunting",
            gettext_noop("Haunting"),
            gettext_noop("Have one of your ghosts beat three other players."),
            LentAGhost,
            lambda ghost: ghost.players_beaten >= 3,
        ),
    ],
    "puzzles": [
        Definition(
            "three-stars",
            gettext_noop("Three Stars"),
            gettext_noop("Earn three stars in a puzzle."),
            AnsweredAPuzzle,
            lambda answer: answer.stars == MOST_STARS,
        ),
        Definition(
            "over-par",
            gettext_noop("Better than the House"),
            gettext_noop("Beat par in a puzzle."),
            AnsweredAPuzzle,
            lambda answer: answer.score > answer.par,
        ),
        Definition(
            "streak-7",
            gettext_noop("A Week of Stars"),
            gettext_noop("Earn a star in 7 puzzles in a row."),
            AnsweredAPuzzle,
            lambda answer: range(answer.streak),
            goal=7,
            is_a_streak=True,
        ),
        Definition(
            "streak-30",
            gettext_noop("A Month of Stars"),
            gettext_noop("Earn a star in 30 puzzles in a row."),
            AnsweredAPuzzle,
            lambda answer: range(answer.streak),
            goal=30,
            is_a_streak=True,
        ),
    ],
    "lessons": [
        _master(1, gettext_noop("Master of Striking"), gettext_noop("Earn a star against the final boss of Striking.")),
        _master(
            2, gettext_noop("Master of Surviving"), gettext_noop("Earn a star against the final boss of Surviving.")
        ),
        _master(3, gettext_noop("Master of Spending"), gettext_noop("Earn a star against the final boss of Spending.")),
        _master(
            4, gettext_noop("Master of Champions"), gettext_noop("Earn a star against the final boss of Champions.")
        ),
        Definition(
            "every-star",
            gettext_noop("Top of the Class"),
            gettext_noop("Earn every star in the lessons."),
            Learned,
            lambda done: range(done.stars),
            goal=EVERY_STAR,
        ),
    ],
}
DEFINITIONS = {each.key: replace(each, family=family) for family, of_it in _FAMILIES.items() for each in of_it}
