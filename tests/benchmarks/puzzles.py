"""Opens 42 days as the worker would, and says how fair, how hard and how slow their puzzles are."""

import sys
import time
from argparse import ArgumentParser
from itertools import pairwise
from statistics import median

from arena_site.contests.rules import puzzles, trials
from arena_site.contests.rules.calendars import LATEST

DAYS = 42
FIRST_DAY = 20_816


def open_day(day, seed):
    """Its setting, its seconds of processor time, and the most between two chances for an hour to go first."""
    twist, times = puzzles.with_budget(LATEST.puzzle_twist_key(day)), [time.process_time()]
    searching = puzzles.setting(twist, LATEST.boss_count(day), f"{seed} {day}")
    try:
        while True:
            next(searching)
            times.append(time.process_time())
    except StopIteration as end:
        trial = trials.Trial(tuple(map(trials.Boss, end.value.bosses)), twist)
        return trial, end.value.par, times[-1] - times[0], max(later - each for each, later in pairwise(times))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed, pars, seconds, pauses, easy = parser.parse_args().seed, [], [], [], []
    for day in range(FIRST_DAY, FIRST_DAY + DAYS):
        trial, par, took, pause = open_day(day, seed)
        stars = trials.stars_for(trials.score_for(trial.chance(puzzles.opening_build(trial))), par)
        pars.append(par)
        seconds.append(took)
        pauses.append(pause)
        easy += [stars >= 2] * (len(trial.bosses) > 1)
        print(f"{trial.twist.key:18} bosses {len(trial.bosses)}, par {par / 10:4}%, ready-made {stars}★, {took:.1f} s")
    unfair = sum(par < puzzles.FAIR_PAR for par in pars)
    print(f"Par under 50%: {unfair} days (target: 2 at most). Median par: {median(pars) / 10}%")
    print(f"Two stars for a ready-made build: {sum(easy)} of {len(easy)} days with several bosses (target: a fifth)")
    print(f"Opening a day: median {median(seconds):.1f} s, slowest {max(seconds):.1f} s (target: 20)")
    print(f"Longest that an hour could wait: {max(pauses):.2f} s")
    return int(unfair > 2 or 5 * sum(easy) > len(easy) or max(seconds) > 20)


if __name__ == "__main__":
    sys.exit(main())
