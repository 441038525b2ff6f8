"""Plays months under version 4 with six made-up players, and says how much a title fight's plans matter.

python -m tests.benchmarks.plans [--seeds N]
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

import numpy as np

from combat.rules.meetings import Kind
from combat.rules.odds import exact_odds
from combat.rules.plan_odds import PlanOdds
from combat.rules.plans import EVERY_PLAN, Choice, as_fought, completed, lots_for
from combat.rules.versions import VERSION_4
from tests.benchmarks.careers import Month

PLAYERS = 6
NEARLY = 0.05
"""A plan is safe if no other would have been this much better, whatever the other side did."""


class Side(NamedTuple):
    spread_against_one_plan: float
    spread_against_the_lot: float
    gain_over_the_lot: float
    has_a_safe_plan: bool
    can_stay_the_favorite: bool
    """Whether some plan keeps its chance over a half, whatever the other side does."""


def side_of(own, other, luck):
    chances = np.array(list(PlanOdds(own, other, luck).chances.values()))

    def weights(striker, target):
        return np.array(
            [lots_for(target).count(each.strike) * lots_for(striker).count(each.guard) / 16 for each in EVERY_PLAN]
        )

    against_the_lot, regret = chances @ weights(other, own), chances.max(axis=0) - chances
    return Side(
        float(np.ptp(chances, axis=0) @ weights(other, own)),
        float(np.ptp(against_the_lot)),
        float(against_the_lot.max() - against_the_lot @ weights(own, other)),
        bool(regret.max(axis=1).min() < NEARLY),
        bool(chances.min(axis=1).max() > 0.5),
    )


class MonthWithPlans(Month):
    """Both sides leave their plans to the lot."""

    def __init__(self, seed):
        super().__init__(VERSION_4, PLAYERS, seed)
        self.title_fights, self.extra_seconds = [], []

    def builds_for(self, pairing, luck):
        first, second = builds = super().builds_for(pairing, luck)
        if pairing.kind is not Kind.TITLE:
            return builds
        self.title_fights.append((side_of(first, second, luck), side_of(second, first, luck[::-1])))
        began = process_time()
        PlanOdds(first, second, luck).by_lot()
        between = process_time()
        exact_odds(first, second, luck, bout=True)
        self.extra_seconds.append((between - began) - (process_time() - between))
        plans = (completed(Choice(), own, other, self.rng.getrandbits(32)) for own, other in (builds, builds[::-1]))
        return as_fought(builds, tuple(plans))


def played(seed):
    month = MonthWithPlans(seed)
    month.play()
    return month.title_fights, month.extra_seconds


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=3, help="months to play; default: 3")
    with ProcessPoolExecutor() as pool:
        months = list(pool.map(played, range(parser.parse_args().seeds)))
    fights = [fight for title_fights, _ in months for fight in title_fights]
    sides, seconds = [side for fight in fights for side in fight], [each for _, extra in months for each in extra]
    print(f"{len(fights)} title fights")
    for name in Side._fields[:3]:
        print(f"Median {name.replace('_', ' ')}: {100 * median(getattr(side, name) for side in sides):.0f} points")
    open_guesses = fmean(not any(side.has_a_safe_plan for side in fight) for fight in fights)
    print(f"Fights in which neither side has a safe plan: {open_guesses:.0%}")
    open_fights = fmean(not any(side.can_stay_the_favorite for side in fight) for fight in fights)
    print(f"Fights in which no plan keeps either side over 50%: {open_fights:.0%}")
    print(f"Extra time for one fight's odds: median {1000 * median(seconds):.1f} ms, most {1000 * max(seconds):.1f} ms")


if __name__ == "__main__":
    main()
