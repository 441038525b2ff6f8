"""Measures whether the arena stays quick as history grows, and exits with 1 if a target is missed.

python -m tests.benchmarks.scale [--database sqlite|postgres] [--rows ROW ...]
"""

import sys
from argparse import ArgumentParser
from pathlib import Path

from tests.benchmarks import hour_rows, page_rows, player_rows, server_rows
from tests.benchmarks.fixtures import KEPT, Fixtures
from tests.benchmarks.report import Report

DATABASES = ("sqlite", "postgres")
# Rows that play hours come last, since they change the arenas.
ROWS = {
    "storage": ("Storage", hour_rows.storage),
    "pages": ("Uncached pages and API lists", page_rows.pages),
    "weight": ("First view of a page", server_rows.weight),
    "signed-in": ("Signed-in pages' processor time", player_rows.signed_in),
    "building": ("Players in the workshop", player_rows.building),
    "hogging": ("A bystander, while one address does its worst", player_rows.hogging),
    "export": ("export_history", hour_rows.export),
    "audit": ("audit", hour_rows.audit),
    "simulate": ("simulate", hour_rows.simulate),
    "contests": ("Contests", hour_rows.contests),
    "hour": ("A full hour", hour_rows.hour),
    "visitors": ("Visitors under wrk", server_rows.visitors),
    "busy": ("Visitors while hours run", server_rows.busy),
}


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS, help="default: all")
    parser.add_argument("--pages", default="", metavar="PATTERN", help="of the uncached pages, only those named so")
    parser.add_argument("--kept", type=Path, default=KEPT, help=f"where the arenas are kept; default: {KEPT}")
    parser.add_argument("--verbose", action="store_true", help="print every page's figures")
    options = parser.parse_args()
    report = Report(options.verbose, options.pages)
    for database in [options.database] if options.database else DATABASES:
        with Fixtures(database, options.kept.resolve()) as fixtures:
            for name, (heading, measure) in ROWS.items():
                if name in options.rows:
                    report.heading(f"{heading}, on {database}")
                    measure(fixtures, report)
    print(f"\nTargets missed: {report.missed}")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
