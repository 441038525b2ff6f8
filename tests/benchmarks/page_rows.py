"""Uncached pages, after a year and in the small arena, which has had one day of contests."""

import re
from statistics import median

from tests.benchmarks.probe import Probe

REPEATS = 7
# Seven turns can be a third out on a busy machine, so a page that is near the limit gets more.
NEAR_RATIO, MORE_REPEATS = 1.3, 28
MOST_RATIO = 1.5
MOST_QUERIES = 14


def pages(fixtures, report):
    with Probe(fixtures["small"]) as small, Probe(fixtures["year"]) as year:
        small("work.fight_night")
        year("work.fight_night")
        small("bulk_contests.load", 1)
        year("bulk_contests.load", 365)
        small_paths, year_paths = small("visits.open_site"), year("visits.open_site")
        rows = [
            _compare(f"{name} ({who})", who, (small, small_paths[name]), (year, year_paths[name]))
            for name in small_paths
            if re.search(report.only, name)
            for who in ("visitor", "player")
        ]
    for row in rows:
        line = "{name}: {small:.1f} ms and {year:.1f} ms, {ratio:.2f} times; queries {queries}".format(**row)
        (report.note if row["ratio"] > MOST_RATIO or len(set(row["queries"])) > 1 else report.detail)(line)
    worst, slowest = (max(rows, key=lambda row: row[key]) for key in ("ratio", "year"))
    report.note(f"{len(rows)} pages; median ratio {median(row['ratio'] for row in rows):.2f}")
    report.note(f"at a year, the median page takes {median(row['year'] for row in rows):.1f} ms")
    report.note(f"and the slowest, {slowest['name']}, {slowest['year']:.1f} ms")
    figure = f"{worst['ratio']:.2f} times, for {worst['name']}"
    report.check("a year against the small arena, at worst", figure, MOST_RATIO, worst["ratio"] <= MOST_RATIO)
    differing = sum(len(set(row["queries"])) > 1 for row in rows)
    report.check("pages whose number of queries differs", differing, 0, not differing)
    most = max(max(row["queries"]) for row in rows)
    report.check("most queries", most, MOST_QUERIES, most <= MOST_QUERIES)


def _compare(name, who, *arenas, repeats=REPEATS):
    """The two take turns, and each one's best counts, so that other work on the machine matters little."""
    turns = [[probe("visits.visit", who, path) for probe, path in arenas] for _ in range(repeats)]
    small, year = (1000 * min(visit["seconds"] for visit in visits) for visits in zip(*turns, strict=True))
    if year / small > NEAR_RATIO and repeats == REPEATS:
        return _compare(name, who, *arenas, repeats=MORE_REPEATS)
    queries = [visit["queries"] for visit in turns[-1]]
    return {"name": name, "small": small, "year": year, "ratio": year / small, "queries": queries}
