"""Visitors' pages from a real server, at a year: idle, while hours run, and by weight."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from threading import Event
from urllib.parse import urljoin

from tests.benchmarks.probe import Probe, once
from tests.benchmarks.server import BARE, Server

POPULAR = ("home", "scoreboard overall by rank", "mars", "profile", "last battle")
ROUNDS = 3
MOST_BYTES = 150_000


def _popular(probe):
    paths = probe("visits.pages")
    return {name: paths[name] for name in POPULAR}


def visitors(fixtures, report):
    with Probe(fixtures["year"]) as probe, Server(fixtures["year"]) as server:
        paths, cookie = _popular(probe), probe("visits.session_cookie")
        for name, path in paths.items():
            server.get(path)
            turns = [(server.load(BARE, 1), server.load(path, 1)) for _ in range(ROUNDS)]
            bare, page = (median(load.rate for load in loads) for loads in zip(*turns, strict=True))
            met = page >= bare / 2 and not any(load.errors for turn in turns for load in turn)
            report.check(name, f"{page:.0f} a second, {page / bare:.2f} of the bare view's {bare:.0f}", 0.5, met)

        wrong = sum(
            ("Sign out" in server.get(path, **headers).text) != bool(headers)
            for path in paths.values()
            for headers in ({"Cookie": cookie}, {}, {"Cookie": cookie}, {})
        )
        report.check("pages served to the wrong reader", wrong, 0, not wrong)
        probe("work.hours")
        # A session cookie, even one that signs nobody in, gets a page drawn afresh.
        stale = sum(server.get(path).text != server.get(path, Cookie="sessionid=x").text for path in paths.values())
        report.check("pages stale after an hour", stale, 0, not stale)


def busy(fixtures, report):
    with Probe(fixtures["year"]) as probe, Server(fixtures["year"]) as server:
        for name, path in _popular(probe).items():
            server.get(path)
            turns = []
            for _ in range(ROUNDS):
                idle = server.load(path, 2)
                with _hours_running(probe):
                    turns.append((idle, server.load(path, 2)))
            idle, running = (median(load.p99 for load in loads) for loads in zip(*turns, strict=True))
            errors = sum(load.errors for turn in turns for load in turn)
            figure = f"p99 {running:.1f} ms, {running / idle:.2f} times idle, {errors} errors"
            report.check(name, figure, "3 times, no errors", running <= 3 * idle and not errors)


@contextmanager
def _hours_running(probe):
    """One straight after another, so that the whole of a measurement falls within them."""
    enough = Event()

    def play():
        while not enough.is_set():
            probe("work.hours")

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            yield
        finally:
            enough.set()
        playing.result()


def weight(fixtures, report):
    """Counts all that a page or its style sheet refers to, even what a browser would put off or never fetch."""
    arena, sizes = fixtures["year"], {}
    paths, cookie = once(arena, "visits.pages"), once(arena, "visits.session_cookie")
    with Server(arena) as server:
        for name, path in paths.items():
            sizes[name] = sum(_fetch(server, path, cookie, {}).values())
            report.detail(f"{name}: {sizes[name] / 1000:.0f} KB")
    heaviest = max(sizes, key=sizes.get)
    report.note(f"home: {sizes['home'] / 1000:.0f} KB")
    figure = f"{sizes[heaviest] / 1000:.0f} KB, for {heaviest}"
    report.check("the heaviest first view", figure, "150 KB", sizes[heaviest] <= MOST_BYTES)


def _fetch(server, path, cookie, sizes):
    reply = server.get(path, Cookie=cookie)
    assert reply.status == 200, f"{path} gave {reply.status}"
    sizes[path] = reply.bytes
    for found in re.findall(r'(?: src="|<link [^>]*href="|<use href="|url\("?)([^"#)]+)', reply.text):
        if not found.startswith(("data:", "http")) and urljoin(path, found) not in sizes:
            _fetch(server, urljoin(path, found), cookie, sizes)
    return sizes
