"""Measures a hunter's search, and exits with 1 if a target is missed.

python -m tests.benchmarks.hunters
"""

import sys
from dataclasses import replace
from random import Random
from statistics import fmean
from time import process_time

from arena_site.hourly.rules.house import house_builds
from arena_site.hourly.rules.hunters import MOST_PREY, hunter_build
from combat.rules.search import lead
from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.costs import BUDGET, health_with_the_rest
from gladiators.rules.random_builds import generate_build
from gladiators.rules.starters import STARTERS
from tests import examples
from tests.benchmarks.pairings import WORST_PAIRING

SEARCHES = 10
ROOKIES = 48
MOST_SECONDS = 1


def slow_prey():
    """Lasts all 20 rounds against most builds, and fires at many different moments of each."""
    attacks = [Attack(f"Drip {speed}", AttackClass.PHYSICAL, AttackType.MATTER, speed, 1, 1) for speed in (3, 4, 5)]
    build = Build("Slow", tuple(attacks), 10, 10, 50, 50, 50, regeneration=40)
    return replace(build, health=health_with_the_rest(build, budget=BUDGET))


PREY = {
    "the house's styles": lambda rng: [generate_build(rng) for _ in range(MOST_PREY)],
    "ready-made builds": lambda rng: [starter.build for starter in rng.sample(STARTERS, MOST_PREY)],
    "one Duelist": lambda rng: [examples.build("duelist")],
    **{
        f"four of {build.name}": lambda rng, build=build: [build] * MOST_PREY
        for build in (*map(examples.build, ("tortoise", "juggler", "swarm")), WORST_PAIRING[0], slow_prey())
    },
}


def main() -> int:
    rookies, missed = house_builds(0, ROOKIES), False
    print(f"{SEARCHES} searches each. A lead is the chance to win less the chance to lose, against one of the prey.")
    for label, choose in PREY.items():
        seconds, leads, usual = [], [], []
        for seed in range(SEARCHES):
            prey, start = choose(Random(seed)), process_time()
            hunter = hunter_build(prey, seed)
            seconds.append(process_time() - start)
            leads.append(lead(hunter, prey, bout=False) / len(prey))
            usual.append(fmean(lead(rookie, prey, bout=False) for rookie in rookies) / len(prey))
        behind = sum(found < rookie - 1e-9 for found, rookie in zip(leads, usual, strict=True))
        print(
            f"  {label}: slowest {max(seconds):.2f} s (target: {MOST_SECONDS}), "
            f"lead {fmean(leads):+.2f} against a rookie's {fmean(usual):+.2f}, behind it in {behind}"
        )
        missed |= max(seconds) > MOST_SECONDS or behind > 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
