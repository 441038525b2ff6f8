"""What a battle or a withdrawal does to a title and to those who fought for it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from combat.rules.career import When, after_battle
from combat.rules.events import Outcome
from combat.rules.meetings import Kind
from titles.rules.classes import CLASSES, WeightClass
from titles.rules.division import Pairing
from titles.rules.eligibility import BOXES, MOST_STALLS, Entrant, Reign, Title

Fighters = tuple[Entrant, Entrant]


class Ending(StrEnum):
    DEFEATED = "defeated"
    RETIRED = "retired"
    STALLED = "stalled"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class ReignChange:
    weight_class: WeightClass
    reign: Reign
    ending: Ending | None = None
    earned_belt: bool = False


@dataclass(frozen=True, slots=True)
class Settlement:
    fighters: Fighters
    title: Title
    """The title of the bout's class afterwards. An ordinary battle has none, and leaves this blank."""
    reigns: tuple[ReignChange, ...] = ()


def settle(pairing: Pairing, fighters: Fighters, title: Title, outcome: Outcome, when: When) -> Settlement:
    careers = after_battle(fighters[0].career, fighters[1].career, outcome, when)
    first, second = (
        replace(fighter, career=career, stalls=0 if outcome.winner == side else fighter.stalls)
        for side, (fighter, career) in enumerate(zip(fighters, careers, strict=True))
    )
    if pairing.weight_class is None:
        return Settlement((first, second), title)
    if pairing.kind is Kind.DISPUTE:
        # Rivals have equal wins, so the first fighter, the more worthy, is the greater rank that a draw favors.
        named = second if outcome is Outcome.SECOND else first
        return Settlement((first, second), replace(title, named_challenger=named.id))

    fighters = replace(first, last_title_opponent=second.id), replace(second, last_title_opponent=first.id)
    if outcome.winner is None:
        return _drawn_title_fight(pairing.weight_class, fighters, title.reign)
    return _won_title_fight(pairing.weight_class, fighters, outcome.winner, title.reign, when.hour)


def after_withdrawal(gladiator: int, weight_class: WeightClass, title: Title) -> tuple[Title, tuple[ReignChange, ...]]:
    """Returns the title as it stands once this gladiator has left, and any reign that ends."""
    if title.reign and title.reign.champion == gladiator:
        return replace(title, reign=None), (ReignChange(weight_class, title.reign, Ending.WITHDRAWN),)
    if title.named_challenger == gladiator:
        return replace(title, named_challenger=None), ()
    return title, ()


def _drawn_title_fight(weight_class: WeightClass, fighters: Fighters, reign: Reign | None) -> Settlement:
    first, second = (replace(fighter, stalls=fighter.stalls + 1) for fighter in fighters)
    if reign and second.stalls >= MOST_STALLS:  # a champion is always the second fighter
        return Settlement((first, second), Title(), (ReignChange(weight_class, reign, Ending.STALLED),))
    return Settlement((first, second), Title(reign))


def _won_title_fight(
    weight_class: WeightClass, fighters: Fighters, side: int, before: Reign | None, hour: int
) -> Settlement:
    winner = fighters[side]
    changes = []
    if before and before.champion == winner.id:
        reign = replace(before, title_wins=before.title_wins + 1)
    else:
        reign = Reign(winner.id, hour)
        if before:
            changes.append(ReignChange(weight_class, before, Ending.DEFEATED))

    earned_belt = reign.boxes == BOXES and weight_class not in winner.belts
    if earned_belt:
        winner = replace(winner, belts=tuple(sorted((*winner.belts, weight_class), key=CLASSES.index)))
    retires = weight_class in winner.belts and weight_class.outgrown_by(winner.career.fights)
    changes.append(ReignChange(weight_class, reign, Ending.RETIRED if retires else None, earned_belt))
    after = (winner, fighters[1]) if side == 0 else (fighters[0], winner)
    return Settlement(after, Title(None if retires else reign), tuple(changes))
