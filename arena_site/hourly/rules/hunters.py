"""Hunters: house gladiators built to beat the players' best, so that no build stays on top by being copied."""

from collections.abc import Collection, Container, Sequence
from itertools import islice
from random import Random

from arena_site.hourly.rules.roster import Roster
from arena_site.hourly.rules.scoreboards import evenly_spaced
from combat.rules import mechanics
from combat.rules.search import best_reply
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twists import OPEN
from titles.rules.classes import FROM_THE_TOP

HOURS_APART = 12
MOST_PREY = 4
EFFORT = 4500
"""How long a hunter's search may be, in the units of `_work`.

It is about 60 builds against four prey, and under a second.
"""

_FIELD = 3
_LEAST_WORK = 12
_ATTACKS_A_UNIT = 4
_REGENERATION_A_UNIT = 8  # Regeneration counts as work because it makes battles longer.


def prey(roster: Roster, house_plays: bool, hunted_champions: Container[int]) -> tuple[int, ...]:
    """Returns whom this hour's hunter hunts, if it has one.

    Pass the roster as the last hour left it, before any order.
    """
    if house_plays and roster.rules.champion_hunters:
        champions = filter(None, map(roster.champion_of, FROM_THE_TOP))
        return tuple(each.id for each in champions if each.owner is not None and each.id not in hunted_champions)[:1]
    if house_plays and roster.rules.regular_hunters and roster.when.hour % HOURS_APART == 0:
        of_players = (gladiator for gladiator in roster.ranking if roster.entrants[gladiator].owner is not None)
        return tuple(islice(of_players, MOST_PREY))
    return ()


def sparring_partners(roster: Roster, hunted: Sequence[int]) -> list[int]:
    """Lists the builds that a hunter is tuned against.

    A champion's hunter must beat the field to reach it, so the field is half.
    """
    if not roster.rules.champion_hunters:
        return list(hunted)
    others = [gladiator for gladiator in roster.ranking if gladiator not in hunted]
    field = [others[place - 1] for place in evenly_spaced(len(others), _FIELD)]
    return [*hunted] * max(len(field), 1) + field


def hunter_build(
    partners: Sequence[Build], seed: int, names_taken: Collection[str] = (), effort: int = EFFORT
) -> Build:
    rng = Random(seed)
    found = best_reply(partners, rng, effort // sum(map(_work, set(partners))), bout=False, twist=OPEN)
    return with_invented_names(found, rng, names_taken)


def _work(build: Build) -> int:
    """Estimates what odds against a build cost.

    Fewer builds are tried against slow prey, so that none can delay the hour.
    """
    moments = mechanics.round_timetable(build, mechanics.ticks_per_round([build]))
    lasting = build.regeneration // _REGENERATION_A_UNIT
    return _LEAST_WORK + len(moments) + len(build.attacks) // _ATTACKS_A_UNIT + lasting
