"""The numbering of days, and the house's entries in the daily cup."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from arena_site.hourly.rules.battle_order import derived_seed
from combat.rules.nights import HOURS_A_DAY
from combat.rules.search import best_reply
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.twist_fitting import starters_for
from gladiators.rules.twists import Twist

HOUSE_FILLS_TO = 8
EFFORT = 600
"""The search for a puzzle's par is measured by this many builds. A day's other searches take a share of it."""

_EPOCH = datetime.fromtimestamp(0, UTC)
_SPARRING_PARTNERS = 3
_SHARE_OF_EFFORT = 6


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    starts_at: datetime
    ends_at: datetime

    @classmethod
    def at(cls, moment: datetime, hour_seconds: int) -> "Day":
        length = timedelta(seconds=HOURS_A_DAY * hour_seconds)
        number = (moment - _EPOCH) // length
        return cls(number, _EPOCH + number * length, _EPOCH + (number + 1) * length)


def searched_build(twist: Twist, rng: Random, effort: int) -> Build:
    """Returns the best build that it finds against a few of the ready-made ones."""
    partners = [starter.build for starter in rng.sample(starters_for(twist), _SPARRING_PARTNERS)]
    return with_invented_names(best_reply(partners, rng, effort // _SHARE_OF_EFFORT, bout=True, twist=twist), rng)


def house_entry(twist: Twist, secret: str, number: int, effort: int = EFFORT) -> Build:
    return searched_build(twist, Random(derived_seed(secret, f"house {number}")), effort)
