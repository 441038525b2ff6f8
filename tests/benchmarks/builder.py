"""Measures the builder's odds panel, uncached, in a year-old arena, and exits with 1 if the target is missed.

python -m tests.benchmarks.builder [--database sqlite|postgres]
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import median

from gladiators.rules.styles import generate_build
from tests.benchmarks.fixtures import Fixtures
from tests.benchmarks.player_rows import form_for
from tests.benchmarks.probe import Probe
from tests.benchmarks.report import Report
from tests.benchmarks.scale import DATABASES

BUILDS = 50
MOST_MILLISECONDS = 150


def measure(fixtures, report):
    """Each request has a build that the process has never seen."""
    rng = Random("builder")
    with Probe(fixtures["year"]) as probe:
        probe("visits.open_readers")
        visits = [
            probe("visits.visit", "visitor", "/build/odds/", form_for(generate_build(rng))) for _ in range(BUILDS)
        ]
    assert all("32 gladiators" in visit["text"] for visit in visits), "the panel did not face the whole field"
    times = [1000 * visit["seconds"] for visit in visits]
    figure = f"{median(times):.0f} ms, and the slowest {max(times):.0f} ms"
    report.check(f"median of {BUILDS} builds", figure, f"{MOST_MILLISECONDS} ms", median(times) <= MOST_MILLISECONDS)


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    options, report = parser.parse_args(), Report()
    for database in [options.database] if options.database else DATABASES:
        report.heading(f"The odds panel, on {database}")
        with Fixtures(database) as fixtures:
            measure(fixtures, report)
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
