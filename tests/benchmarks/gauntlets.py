"""Opens 60 days as the worker would, and says how much choosing well matters and how long it all takes."""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import fmean, median

from arena_site.gauntlet.rules.drawing import HIGHEST_PAR, LOWEST_PAR, draw_day, draw_track
from arena_site.gauntlet.rules.tracks import open_choices

DAYS = 60
RUNS_BY_LOT = 5


def open_day(seed):
    """Its draw, its seconds of processor time, and the most between two chances for an hour to go first."""
    drawing, times = draw_day(Random(seed), []), [time.process_time()]
    try:
        while True:
            next(drawing)
            times.append(time.process_time())
    except StopIteration as end:
        times.append(time.process_time())
        return end.value, times[-1] - times[0], max(later - each for each, later in pairwise(times))


def expected_wins(track, prefer, seconds):
    """`prefer` picks among the gifts that can be taken. Each choice's processor time is added to `seconds`."""
    choices, total = [], 0
    for offer in track.offers:
        choice, began = prefer(open_choices(track.runner_after(choices), offer)), time.process_time()
        total += track.fight_after(choices, choice, seed=len(seconds)).chance
        seconds.append(time.process_time() - began)
        choices.append(choice)
    return total


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed, choosing, practice = parser.parse_args().seed, [], []
    days, opening, pauses = zip(*(open_day(f"{seed} {day}") for day in range(DAYS)), strict=True)
    rng, offered, taken = Random(seed), Counter(), Counter()
    by_lot = [expected_wins(day.track, rng.choice, choosing) for day in days for _ in range(RUNS_BY_LOT)]
    first_pile = [expected_wins(day.track, min, choosing) for day in days]
    for day in days:
        offered.update(gift.key for offer in day.track.offers for gift in offer)
        taken.update(offer[choice].key for offer, choice in zip(day.track.offers, day.par_choices, strict=True))
        began = time.process_time()
        draw_track(rng, {})
        practice.append(time.process_time() - began)

    print(f"Mean expected wins by lot: {fmean(by_lot):.1f} (aim: about 3.8)")
    print(f"Always taking the first pile: {fmean(first_pile):.1f} (aim: about 2.3)")
    print(f"Par: {fmean(day.par for day in days):.1f} (aim: about 7.5)")
    print(f"Days with a fair par: {sum(LOWEST_PAR <= day.par <= HIGHEST_PAR for day in days)} of {DAYS}")
    shares = sorted((taken[key] / count, key) for key, count in offered.items())
    print("Par takes:", ", ".join(f"{key} {share:.0%}" for share, key in shares))
    print(f"Opening a day: median {median(opening):.2f} s, slowest {max(opening):.2f} s (target: 10)")
    print(f"Longest that an hour could wait: {max(pauses):.2f} s")
    for name, seconds in ("A choice's odds and fight", choosing), ("Drawing a practice run", practice):
        print(f"{name}: median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")
    return int(not shares[0][0] or max(opening) > 10)


if __name__ == "__main__":
    sys.exit(main())
