"""For a player with nobody in the line-up: which of their gladiators is nearest to it, and what last beat it."""

from dataclasses import dataclass

from arena_site.accounts.models import Player
from arena_site.hourly.owner_overview import OwnGladiator, gladiators_in_the_arena
from combat.models import Appearance
from combat.rules.events import Result
from combat.rules.versions import Rules
from titles.rules.classes import WeightClass
from titles.rules.outlook import fights_left, wins_to_go


@dataclass(frozen=True, slots=True)
class Hopeful:
    own: OwnGladiator
    last_loss: Appearance | None


def best_hope_of(player: Player, rules: Rules) -> Hopeful | None:
    """Returns None if the player has nobody in the arena."""

    def distance(own: OwnGladiator) -> tuple[bool, int]:
        weight_class, career = WeightClass(own.line.weight_class), own.gladiator.record.career
        wins, left = wins_to_go(career, weight_class, rules), fights_left(weight_class, career.fights)
        return left is not None and wins > left, wins

    nearest = min(gladiators_in_the_arena(player), key=distance, default=None)
    if nearest is None:
        return None
    losses = nearest.gladiator.appearances.filter(result=Result.LOSS).select_related("opponent__owner")
    return Hopeful(nearest, losses.order_by("-battle_id").first())
