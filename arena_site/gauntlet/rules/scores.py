"""What a run's fights add up to."""

from collections.abc import Sequence

from arena_site.gauntlet.rules.tracks import FIGHTS, SAME_CHANCE, Fight
from combat.rules.events import Result

_SQUARES = {Result.WIN: "🟩", Result.LOSS: "🟥", Result.DRAW: "🟨", None: "⬜"}


def wins_in(fights: Sequence[Fight]) -> int:
    return sum(fight.is_won for fight in fights)


def expected_wins_in(fights: Sequence[Fight]) -> float:
    return sum(fight.chance for fight in fights)


def beats_par(expected_wins: float, par: float) -> bool:
    return expected_wins > par + FIGHTS * SAME_CHANCE


def results_of(fights: Sequence[Fight]) -> list[Result | None]:
    """Returns all ten, with None for a fight that is still to come."""
    return [*(fight.outcome.result_for(0) for fight in fights), *[None] * (FIGHTS - len(fights))]


def squares(fights: Sequence[Fight]) -> str:
    return "".join(_SQUARES[result] for result in results_of(fights))


def best_alternative(fight: Fight) -> tuple[int, float] | None:
    """Returns the choice and the chance of the best gift that was left, if another could be taken."""
    others = [(choice, chance) for choice, chance in enumerate(fight.chances) if choice != fight.choice]
    return max(((choice, each) for choice, each in others if each is not None), key=lambda each: each[1], default=None)


def step_that_mattered_most(fights: Sequence[Fight]) -> int:
    """Finds the fight, counted from 0, whose gift did most better or worse than the best of the others."""

    def gap(fight: Fight) -> float:
        other = best_alternative(fight)
        return abs(fight.chance - other[1]) if other else -1

    return max(range(len(fights)), key=lambda step: gap(fights[step]))
