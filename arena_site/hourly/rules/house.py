"""The house's own gladiators, who give a lone player opponents and every title contenders."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from arena_site.hourly.rules.roster import Roster
from gladiators.rules.build import Build
from gladiators.rules.random_builds import STYLES, generate_build
from titles.rules.classes import WeightClass

FOUNDERS = 24
MOST_IN_VILLANOVA = 12
CAREER_BATTLES = 60
HOURS_BETWEEN_ROOKIES = 12
"""Under rules with a small house, it enters a rookie this often."""


@dataclass(frozen=True, slots=True)
class HouseOrders:
    entries: int
    withdrawals: tuple[int, ...]


def house_orders(roster: Roster, playing: bool, last_hour_battles: int | None, last_hour_limit: int) -> HouseOrders:
    """Decides whom the house enters and withdraws, once the players' orders are carried out and ranks are taken."""
    own = [entrant for entrant in roster.entrants.values() if entrant.owner is None]
    if not playing:
        return HouseOrders(0, tuple(entrant.id for entrant in own))
    if last_hour_battles is None:
        return HouseOrders(FOUNDERS, ())
    if roster.rules.small_house:
        has_room = roster.when.hour % HOURS_BETWEEN_ROOKIES == 0
    else:
        has_room = sum(roster.class_of(entrant.id) is WeightClass.VILLANOVA for entrant in own) < MOST_IN_VILLANOVA
    enters = has_room and last_hour_battles < last_hour_limit
    held = roster.held()
    veterans = [entrant.id for entrant in own if is_spent(entrant.career.battles, entrant.id in held)]
    return HouseOrders(int(enters), tuple(veterans))


def is_spent(battles: int, is_held: bool) -> bool:
    """Whether the house withdraws one of its own that has had this many battles."""
    return battles >= CAREER_BATTLES and not is_held


def house_builds(seed: int, count: int, names_taken: Collection[str] = ()) -> list[Build]:
    """Makes builds in each style in turn, so that a new arena has them all."""
    rng = Random(seed)
    first_style = rng.randrange(len(STYLES))
    taken = set(names_taken)
    builds = []
    for number in range(count):
        builds.append(generate_build(rng, STYLES[(first_style + number) % len(STYLES)], taken))
        taken.add(builds[-1].name)
    return builds
