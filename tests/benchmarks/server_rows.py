"""Visitors' pages from a real server, at a year: idle, while hours run, and by weight."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from statistics import median
from threading import Event
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tests.benchmarks.probe import Probe, once
from tests.benchmarks.server import BARE, Server
from tests.services.programs import find_chromium

POPULAR = ("home", "scoreboard overall by rank", "mars", "profile", "last battle")
WEIGHED = (*POPULAR, "builder", "rules", "titles", "hall of fame", "stable", "story", "battles", "last hour")
ROUNDS = 3
BUSY_SECONDS = 8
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
            turns = []
            for _ in range(ROUNDS):
                server.get(path)  # or idle would pay for redrawing the page after the last turn's hours
                idle = server.load(path, 2)
                with _hours_running(probe) as ended:
                    turns.append((idle, server.load(path, BUSY_SECONDS)))
                    assert ended, "no hour ended under load, so the page was never redrawn"
            idle, running = (median(load.p99 for load in loads) for loads in zip(*turns, strict=True))
            errors = sum(load.errors for turn in turns for load in turn)
            figure = f"p99 {running:.1f} ms, {running / idle:.2f} times idle's {idle:.1f}, {errors} errors"
            report.check(name, figure, "10 times, no errors", running <= 10 * idle and not errors)


@contextmanager
def _hours_running(probe):
    """One straight after another, so that the whole of a measurement falls within them."""
    enough, ended = Event(), []

    def play():
        while not enough.is_set():
            ended.append(probe("work.hours"))

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            yield ended
        finally:
            enough.set()
        playing.result()


def weight(fixtures, report):
    """What Chromium fetches for each page, signed in and with an empty cache, until it has nothing more to ask for."""
    if not (chromium := find_chromium(whole=True)):
        raise SystemExit("This row needs Chromium on PATH.")
    arena, sizes = fixtures["year"], {}
    paths, cookie = once(arena, "visits.pages"), once(arena, "visits.session_cookie")
    with Server(arena) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name in WEIGHED:
            sizes[name] = _transferred(browser, f"http://127.0.0.1:{server.port}{paths[name]}", cookie)
            report.detail(f"{name}: {sizes[name] / 1000:.0f} KB")
        browser.close()
    heaviest = max(sizes, key=sizes.get)
    figure = f"{sizes[heaviest] / 1000:.0f} KB, for {heaviest}"
    report.check("the heaviest first view", figure, "150 KB", sizes[heaviest] <= MOST_BYTES)


def _transferred(browser, address, cookie):
    name, value = cookie.split("=")
    with closing(browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        context.add_cookies([{"name": name, "value": value, "url": urljoin(address, "/")}])
        page, requests = context.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        assert page.goto(address, wait_until="networkidle").ok, address
        sizes = [request.sizes() for request in list(requests)]
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
