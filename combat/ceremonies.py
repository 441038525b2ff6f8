"""What surrounds a battle in the ring: how its fighters are introduced, and the ceremony at its end."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from combat.models import Appearance, Battle
from combat.rules.events import Result
from gladiators.tags import Owned, Tallied


@dataclass(frozen=True, slots=True)
class Introduction:
    holder: Owned | None = None
    record: Tallied | None = None
    motto: str = ""
    role: str = ""


@dataclass(frozen=True, slots=True)
class Ceremony:
    kind: str
    """The kind names its styles in `ceremony.css`."""
    side: int
    headline: str
    picture: str = ""
    """The static file that shows the prize."""
    aftermath: str = ""
    """Says that the title is free again, if the win took its champion up a class."""


@dataclass(frozen=True, slots=True)
class Stakes:
    roles: tuple[str, str] = ("", "")
    ceremony: Ceremony | None = None


@dataclass(slots=True)
class _Results:
    wins: int
    losses: int
    draws: int


def introductions_to(battle: Battle, stakes: Stakes) -> list[Introduction]:
    """Introduces both fighters with the records that they had then. Today's could give the result away."""
    fighters = battle.first, battle.second
    earlier = Appearance.objects.filter(gladiator__in=fighters, result__in=list(Result), battle__lt=battle.pk)
    counts: dict[int, Counter[str]] = {each.pk: Counter() for each in fighters}
    for pk, result, count in earlier.values_list("gladiator", "result").annotate(Count("battle")):
        counts[pk][result] = count
    introductions = []
    for fighter, role in zip(fighters, stakes.roles, strict=True):
        own = counts[fighter.pk]
        record = _Results(wins=own[Result.WIN], losses=own[Result.LOSS], draws=own[Result.DRAW])
        introductions.append(Introduction(fighter, record, fighter.motto, role))
    return introductions
