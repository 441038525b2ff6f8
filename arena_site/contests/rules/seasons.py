"""What earns points in a month's season."""

from enum import StrEnum

STARS_FOR_A_POINT = 2
MOST_FROM_TITLES_A_DAY = 4


class Feat(StrEnum):
    TITLE_FIGHT = "title_fight"
    BELT = "belt"
    TIE = "tie"
    CUP = "cup"
    PUZZLE = "puzzle"


POINTS = {Feat.TITLE_FIGHT: 1, Feat.BELT: 3, Feat.TIE: 1, Feat.CUP: 3, Feat.PUZZLE: 1}
TITLE_FEATS = (Feat.TITLE_FIGHT, Feat.BELT)


def title_points(won_belt: bool, earned_today: int) -> dict[Feat, int]:
    """Returns the points for a title fight won by a player who has `earned_today` from other title fights."""
    earned: dict[Feat, int] = {}
    for feat in TITLE_FEATS if won_belt else [Feat.TITLE_FIGHT]:
        room = MOST_FROM_TITLES_A_DAY - earned_today - sum(earned.values())
        if room > 0:  # It is below 0 if a longer hour has merged several days into one.
            earned[feat] = min(POINTS[feat], room)
    return earned
