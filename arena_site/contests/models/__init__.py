"""The models of contests, puzzles and seasons."""

from arena_site.contests.models.contests import (
    UNFOUGHT,
    Contest,
    ContestReport,
    Entry,
    NoChallenges,
    Prize,
    State,
    StoredTie,
)
from arena_site.contests.models.puzzles import Answer, Puzzle
from arena_site.contests.models.seasons import Award, CountedHours, SeasonLine, SeasonWinner

__all__ = [
    "UNFOUGHT",
    "Answer",
    "Award",
    "Contest",
    "ContestReport",
    "CountedHours",
    "Entry",
    "NoChallenges",
    "Prize",
    "Puzzle",
    "SeasonLine",
    "SeasonWinner",
    "State",
    "StoredTie",
]
