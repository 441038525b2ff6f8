"""Measures the exact odds against a compiled sampler, and exits with 1 if a target is missed.

pip install -r tests/benchmarks/requirements.txt
python -m tests.benchmarks.odds
"""

import sys
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time

from combat.rules.events import Outcome
from combat.rules.odds import exact_odds
from gladiators.rules.build import Build
from gladiators.rules.random_builds import generate_build
from tests.benchmarks.pairings import WORST_LUCK, WORST_PAIRING, random_build
from tests.benchmarks.sampler import sample

PAIRINGS = 100
BATTLES = 40_000
REPEATS = 3
LEAST_FIRST_RATIO = 20
WORST_MILLISECONDS = 1000
# Six standard errors of the sampler.
SAMPLING_ERROR = 3 / BATTLES**0.5


def milliseconds(work: Callable[[], object]) -> list[float]:
    """CPU time of each repeat, so that other work on the machine counts for little."""
    times = []
    for _ in range(REPEATS):
        start = process_time()
        work()
        times.append((process_time() - start) * 1000)
    return times


def compare(label: str, make_build: Callable[[Random], Build], bout: bool) -> bool:
    rng = Random(1)
    pairings = [(make_build(rng), make_build(rng)) for _ in range(PAIRINGS)]
    sampled, exact, agrees = [], [], True
    for pairing in pairings:
        estimate = partial(sample, *(build.to_data() for build in pairing), BATTLES, bout)
        sampled.append(milliseconds(estimate))
        exact.append(milliseconds(partial(exact_odds, *pairing, bout=bout)))
        odds = exact_odds(*pairing, bout=bout)
        agrees &= all(abs(odds.of(Outcome(key)) - share) < SAMPLING_ERROR for key, share in estimate().items())
    ratio = median(min(slow) / min(fast) for slow, fast in zip(sampled, exact, strict=True))
    cold_ratio = median(slow[0] / fast[0] for slow, fast in zip(sampled, exact, strict=True))

    print(f"{label}{', in bouts' * bout}, median of {PAIRINGS} pairings, best of {REPEATS} calls")
    print(f"  sampler, {BATTLES:,} battles: {median(map(min, sampled)):.2f} ms")
    print(f"  exact odds: {median(map(min, exact)):.2f} ms, {'within' if agrees else 'OUTSIDE'} the sampler's error")
    print(f"  ratio: {ratio:.1f}")
    print(f"  ratio on the first call: {cold_ratio:.1f} (target: {LEAST_FIRST_RATIO})")
    for dice in (1, 3, 15):
        lucky = median(
            min(milliseconds(partial(exact_odds, *pairing, (dice, dice), bout=bout))) for pairing in pairings
        )
        print(f"  exact odds with Luck {dice} each: {lucky:.2f} ms")
    return agrees and cold_ratio >= LEAST_FIRST_RATIO


def main() -> int:
    sample(*(build.to_data() for build in WORST_PAIRING), 1)  # compile before timing
    kinds = {"Random builds": random_build, "The house's styles": generate_build}
    met = [compare(label, make_build, bout) for bout in (False, True) for label, make_build in kinds.items()]
    worst = max(max(milliseconds(partial(exact_odds, *WORST_PAIRING, WORST_LUCK, bout=bout))) for bout in (False, True))
    print(f"Worst pairing, Luck {WORST_LUCK[0]} each: {worst:.0f} ms (target: {WORST_MILLISECONDS})")
    return 0 if all(met) and worst < WORST_MILLISECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
