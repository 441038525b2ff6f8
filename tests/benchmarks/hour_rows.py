"""The hour, contests, the commands and storage."""

from statistics import median

from tests.benchmarks.probe import Probe, once

MB = 10**6
HOUR_SECONDS = 3
HOURS_TIMED = 9
# What "no difference" and "in step" allow for noise.
NOISE = 1.2
# Memory that history may add: for a gladiator, for a pair that has met, and for the database's own cache.
GLADIATOR_BYTES, PAIR_BYTES, SLACK_BYTES = 1000, 200, 3 * MB


def hour(fixtures, report):
    with Probe(fixtures["young"]) as young, Probe(fixtures["year"]) as year, Probe(fixtures["crowd"]) as crowd:
        turns = [
            [
                *(probe("work.hours") for probe in (young, year, crowd)),
                *(probe("work.under_version_2", "hours") for probe in (year, crowd)),
            ]
            for _ in range(HOURS_TIMED)
        ]
    assert all(run["last"]["battle_count"] == 100 for turn in turns for run in turn)
    runs = list(zip(*turns, strict=True))
    young, year, crowd, year_before, crowd_before = (median(run["seconds"] for run in each) for each in runs)
    report.detail(f"processor seconds: {[round(median(run['cpu'] for run in each), 2) for each in runs]}")
    report.check("at a year", f"{year:.2f} s", f"{HOUR_SECONDS} s", year <= HOUR_SECONDS)
    figure = f"{year / young:.2f} times {young:.2f} s"
    report.check("against as many gladiators after 100 hours", figure, NOISE, year <= NOISE * young)
    report.check("the crowd", f"{crowd:.2f} s, {crowd / year:.1f} times", "10 times", crowd <= 10 * year)
    for name, now, before in ("a year", year, year_before), ("the crowd", crowd, crowd_before):
        report.check(f"{name}, against version 2", f"{now / before:.2f} times {before:.2f} s", 1, now <= before)
    peak = runs[2][-1]["peak"] / MB
    report.check("the crowd's peak memory", f"{peak:.0f} MB", "500 MB", peak < 500)


def contests(fixtures, report):
    with Probe(fixtures["year"]) as probe:
        probe("bulk_contests.load", 365)
        seconds, replies = probe("contest_work.first_round"), probe("contest_work.duel_replies", 100)
    report.check("the draw and first round of 1,024 entries", f"{seconds:.2f} s", "5 s", seconds <= 5)
    figure = f"{1000 * max(replies):.0f} ms; the median {1000 * median(replies):.0f} ms"
    report.check(f"the slowest of {len(replies)} duels' replies", figure, "300 ms", max(replies) <= 0.3)


def simulate(fixtures, report):
    """With the command's own number of entries, so that many hours are not full."""
    with Probe(fixtures["empty"]) as probe:
        run = probe("work.under_version_2", "command", "simulate", "72", "--seed=1")
        battles = probe("work.counts")["battles"]
    report.detail(f"{battles} battles in {run['seconds']:.1f} s, of which {run['cpu']:.1f} s on the processor")
    rate = battles / run["seconds"]
    report.check("battles a second", f"{rate:.0f}", 150, rate >= 150)


def export(fixtures, report):
    _in_step(report, "export_history", fixtures["small"], fixtures["year"], pair_bytes=0)


def audit(fixtures, report):
    """On hours that were really played, since a made-up history fails at its first battle."""
    _in_step(report, "audit", fixtures["short"], fixtures["long"], PAIR_BYTES)


def _in_step(report, command, shorter, longer, pair_bytes):
    short, long = (once(arena, "work.command", command) | once(arena, "work.counts") for arena in (shorter, longer))
    for run in short, long:
        rate = run["battles"] / run["seconds"]
        report.note(
            f"{run['battles']:,} battles: {run['seconds']:.1f} s, {rate:,.0f} a second, {run['peak'] / MB:.0f} MB"
        )
    ratio = (long["seconds"] / long["battles"]) / (short["seconds"] / short["battles"])
    report.check("time a battle, long history against short", f"{ratio:.2f} times", NOISE, ratio <= NOISE)
    added = {key: long[key] - short[key] for key in ("peak", "gladiators", "pairs")}
    allowed = added["gladiators"] * GLADIATOR_BYTES + added["pairs"] * pair_bytes + SLACK_BYTES
    report.check("memory added", f"{added['peak'] / MB:.1f} MB", f"{allowed / MB:.1f} MB", added["peak"] <= allowed)


def storage(fixtures, report):
    with Probe(fixtures["year"]) as probe:
        size, battles = probe("work.stored_bytes"), probe("work.counts")["battles"]
    report.note(f"the whole database is {size / MB:.0f} MB for {battles:,} battles")
    report.check("bytes a battle", f"{size / battles:.0f}", 1500, size / battles <= 1500)
