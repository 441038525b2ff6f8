"""Hunters: house gladiators built to beat the players' best, so that no build stays on top by being copied."""

from collections.abc import Collection, Sequence
from itertools import islice
from random import Random

from arena_site.hourly.rules.roster import Roster
from combat.rules import mechanics
from combat.rules.search import best_reply
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twists import OPEN

HOURS_APART = 12
MOST_PREY = 4
EFFORT = 4500
"""In the units of `_work`. It is about 60 builds tried against four usual prey, and under a second."""

_LEAST_WORK = 12
_ATTACKS_A_UNIT = 4
_REGENERATION_A_UNIT = 8  # it draws battles out


def prey(roster: Roster, house_plays: bool) -> tuple[int, ...]:
    """Whom this hour's hunter hunts, if it has one. For a roster as the last hour left it, before any order."""
    if not (house_plays and roster.rules.hunters and roster.when.hour % HOURS_APART == 0):
        return ()
    of_players = (gladiator for gladiator in roster.ranking if roster.entrants[gladiator].owner is not None)
    return tuple(islice(of_players, MOST_PREY))


def hunter_build(hunted: Sequence[Build], seed: int, names_taken: Collection[str] = (), effort: int = EFFORT) -> Build:
    rng = Random(seed)
    found = best_reply(hunted, rng, effort // sum(map(_work, hunted)), bout=False, twist=OPEN)
    return with_invented_names(found, rng, names_taken)


def _work(build: Build) -> int:
    """Roughly what odds against it cost. Fewer builds are tried against slow prey, so that none can delay the hour."""
    moments = mechanics.round_timetable(build, mechanics.ticks_per_round([build]))
    lasting = build.regeneration // _REGENERATION_A_UNIT
    return _LEAST_WORK + len(moments) + len(build.attacks) // _ATTACKS_A_UNIT + lasting
