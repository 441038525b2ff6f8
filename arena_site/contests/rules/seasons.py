"""What earns points in a month's season."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from math import ceil

from combat.rules.career import first_day_of, month_of

STARS_FOR_A_POINT = 2
MOST_FROM_TITLES_A_DAY = 4
PODIUM_PLACES = 3


class Feat(StrEnum):
    TITLE_FIGHT = "title_fight"
    BELT = "belt"
    TIE = "tie"
    CUP = "cup"
    PUZZLE = "puzzle"
    PICKS = "picks"
    GAUNTLET = "gauntlet"


POINTS = {Feat.TITLE_FIGHT: 1, Feat.BELT: 3, Feat.TIE: 1, Feat.CUP: 3, Feat.PUZZLE: 1, Feat.PICKS: 1}
WINS_FOR_GAUNTLET_POINTS = (6, 9)
"""A daily run earns a point for each of these that it reaches."""
TITLE_FEATS = (Feat.TITLE_FIGHT, Feat.BELT)
FEATS_OF_AN_HOUR = (*TITLE_FEATS, Feat.PICKS)


def title_points(won_belt: bool, earned_today: int) -> dict[Feat, int]:
    """Returns the points for a title fight won by a player who has `earned_today` from other title fights."""
    earned: dict[Feat, int] = {}
    for feat in TITLE_FEATS if won_belt else [Feat.TITLE_FIGHT]:
        room = MOST_FROM_TITLES_A_DAY - earned_today - sum(earned.values())
        if room > 0:  # It is below 0 if a longer hour has merged several days into one.
            earned[feat] = min(POINTS[feat], room)
    return earned


def gauntlet_points(wins: int) -> int:
    return sum(wins >= needed for needed in WINS_FOR_GAUNTLET_POINTS)


def span_of(month: int) -> tuple[datetime, datetime]:
    """Returns when a season starts, and when the next one does."""
    start = datetime.combine(first_day_of(month), time(), UTC)
    return start, (start + timedelta(days=31)).replace(day=1)


def month_before(month: int) -> int:
    return month_of(span_of(month)[0] - timedelta(days=1))


def days_left(now: datetime) -> int:
    """Counts the days left in this season, today included."""
    return ceil((span_of(month_of(now))[1] - now) / timedelta(days=1))
