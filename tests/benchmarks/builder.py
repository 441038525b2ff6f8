"""Measures the builder's reply, uncached, in a year-old arena and on a puzzle, and exits with 1 if a target is missed.

python -m tests.benchmarks.builder [--database sqlite|postgres]
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import median

from gladiators.rules.random_builds import generate_build
from tests.benchmarks.fixtures import Fixtures
from tests.benchmarks.player_rows import form_for
from tests.benchmarks.probe import Probe
from tests.benchmarks.report import Report
from tests.benchmarks.scale import DATABASES

BUILDS = 50
MOST_MILLISECONDS = 150
MOST_FOR_THREE_BOSSES = 3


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


def measure_bosses(fixtures, report):
    """The same builds meet each of three bosses alone, and then all three."""
    rng = Random("bosses")
    bosses = [generate_build(rng).to_data() for _ in range(3)]
    forms = [form_for(generate_build(rng)) | {"with_total": 1} for _ in range(BUILDS)]

    def seconds(some):
        with Probe(fixtures["small"]) as probe:  # a new process, which remembers no odds
            probe("visits.open_readers")
            path = probe("visits.open_a_puzzle", some)
            return [probe("visits.visit", "visitor", path, form)["seconds"] for form in forms]

    one, three = median(each for boss in bosses for each in seconds([boss])), median(seconds(bosses))
    figure = f"{three / one:.2f} times ({1000 * three:.0f} ms against {1000 * one:.0f})"
    report.check(
        "three bosses against one", figure, f"{MOST_FOR_THREE_BOSSES} times", three <= MOST_FOR_THREE_BOSSES * one
    )


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    options, report = parser.parse_args(), Report()
    for database in [options.database] if options.database else DATABASES:
        report.heading(f"The odds panel, on {database}")
        with Fixtures(database) as fixtures:
            measure(fixtures, report)
            measure_bosses(fixtures, report)
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
