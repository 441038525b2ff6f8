"""The fight that a visitor's home page plays. It is between ready-made builds, so it gives no result away."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

from combat.ceremonies import Introduction
from combat.replay import Replay, ring_for
from combat.rules.odds import exact_odds
from combat.transcript import Transcript
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.looks import Look
from gladiators.rules.starters import STARTERS

_FIGHTS_TRIED = 8
_BEST_LENGTH = 30
"""A fight of this many events is long enough to turn, and short enough to watch to its end."""


@lru_cache(1)
def _fight_of(hour: int) -> Transcript:
    rng = Random(hour)
    named = (with_invented_names(each.build, rng) for each in rng.sample(STARTERS, 2))
    first, second = (replace(build, chosen_look=Look.shuffled(rng)) for build in named)
    fights = (Transcript.fought((first, second), (0, 0), seed, bout=False) for seed in range(_FIGHTS_TRIED))
    return min(fights, key=_dullness)


def _dullness(fight: Transcript) -> tuple[bool, int]:
    return fight.report.outcome.winner is None, abs(len(fight.report.events) - _BEST_LENGTH)


def sample_fight(hour: int) -> dict[str, Any]:
    """Returns the template context for this hour's fight. Each hour has a different one."""
    fight = _fight_of(hour)
    odds = exact_odds(*fight.builds, bout=False)
    return ring_for(Replay(fight, (None, None), "", ""), (odds.first, odds.second), [Introduction()] * 2)
