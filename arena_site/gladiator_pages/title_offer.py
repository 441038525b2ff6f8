"""The title shot that an owner may take or decline, with its odds."""

from dataclasses import dataclass

from arena_site.gladiator_pages.progress import Progress
from arena_site.hourly.coming_withdrawals import Change
from combat.rules.meetings import Kind
from gladiators.models import Gladiator
from titles.stored_outlooks import bout_chances


@dataclass(frozen=True, slots=True)
class TitleOffer:
    champion: Gladiator
    chance: float
    champions_chance: float


def title_offer_for(gladiator: Gladiator, progress: Progress, champion: Gladiator | None) -> TitleOffer | None:
    if progress.offer is None or champion is None or progress.change in (Change.LEAVES, Change.OPPONENT_LEAVES):
        return None
    luck = progress.luck, progress.offer.champions_luck
    chance, champions_chance = bout_chances([gladiator, champion], luck, Kind.TITLE, progress.rules)
    return TitleOffer(champion, chance, champions_chance)
