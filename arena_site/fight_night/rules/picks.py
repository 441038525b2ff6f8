"""What a pick of a title fight's winner scores."""

from math import floor

from combat.rules.events import Outcome

POINTS_FOR_THE_SEASON = 100
"""A night on which a player's picks score this many counts in the season."""


def points_if_right(chance: float) -> int:
    """The less likely a winner, the more it scores, so that favorite and underdog are worth about the same."""
    percent = floor(round(chance * 100, 6))  # Without the rounding, 0.29 would come to 28.
    return max(100 - percent, 1)


def points_for(side: int, chances: tuple[float, float], outcome: Outcome) -> int | None:
    """Scores a pick of this side. A draw makes it void, which is None."""
    if outcome.winner is None:
        return None
    return points_if_right(chances[side]) if outcome.winner == side else 0
