"""The question that an owner is asked when a title shot is theirs to take or decline."""

from dataclasses import dataclass

from arena_site.gladiator_pages.progress import Progress
from arena_site.hourly.expecting import Change
from gladiators.models import Gladiator
from titles.outlooks import bout_chances


@dataclass(frozen=True, slots=True)
class Shot:
    champion: Gladiator
    chance: float
    champions_chance: float


def shot_for(gladiator: Gladiator, progress: Progress, champion: Gladiator | None) -> Shot | None:
    if progress.offer is None or champion is None or progress.change in (Change.LEAVES, Change.OPPONENT_LEAVES):
        return None
    luck = progress.luck, progress.offer.champions_luck
    return Shot(champion, *bout_chances([gladiator, champion], luck, progress.rules))
