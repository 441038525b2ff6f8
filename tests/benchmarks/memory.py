"""Measures all of `serve`, idle and after a rush, and exits with 1 if a target is missed. Linux only.

python -m tests.benchmarks.memory
"""

import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from gladiators.rules.random_builds import generate_build
from tests.benchmarks.player_rows import TOKEN, form_for
from tests.benchmarks.report import Report
from tests.benchmarks.server import ask
from tests.services.harness import Arena, descendants
from tests.services.programs import wait_for

MOST_IDLE_MB, MOST_AFTER_MB = 300, 400
CONNECTIONS, ADDRESSES, REQUESTS_EACH = 256, 32, 16
PAGES = "/", "/titles/mars/", "/scoreboard/", "/battles/1/", "/puzzle/", "/build/", "/learn/", "/titles/mars/card.png"
SIGNED_IN = f"""
from django.test import Client; from arena_site.accounts.models import Player
players = list(Player.objects.all())
for number in range({ADDRESSES}):
    client = Client(); client.force_login(players[number % len(players)]); print(client.cookies["sessionid"].value)
"""


def figure(process, name, file):
    return sum(
        int(re.search(rf"^{name}:\s+(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.M)[1])
        for pid in {process.pid, *descendants(process.pid)}
    )


def check(report, name, process, most):
    time.sleep(10)
    megabytes, threads = figure(process, "Pss", "smaps_rollup") * 1024 / 1e6, figure(process, "Threads", "status")
    report.check(name, f"{megabytes:.0f} MB, with {threads} threads", f"{most} MB", megabytes <= most)


def rush(port, sessions):
    """Signed-in players read pages and ask for odds, each on eight connections."""

    def one_connection(number):
        rng, cookie = Random(number), f"sessionid={sessions[number % ADDRESSES]}; csrftoken={TOKEN}"
        headers = {"Cookie": cookie, "X-Forwarded-For": f"192.0.2.{number % ADDRESSES + 1}"}
        pages = [ask(port, rng.choice(PAGES), headers) for _ in range(REQUESTS_EACH - 1)]
        return [*pages, ask(port, "/build/odds/", headers | {"HX-Request": "true"}, form_for(generate_build(rng)))]

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return Counter(reply.status for replies in pool.map(one_connection, range(CONNECTIONS)) for reply in replies)


def main():
    report = Report()
    with tempfile.TemporaryDirectory() as folder:
        arena = Arena(Path(folder), ARENA_PROXIES="1", ARENA_BACKUPS="7", DATABASE_URL="", REDIS_URL="")
        arena.output("simulate", "336", "--entries-per-day=3", "--contest-hours=72", "--seed=1")
        sessions = arena.python(SIGNED_IN).split()
        try:
            process = arena.serve()
            wait_for(lambda: "Backed up to" in arena.log())  # the first tick's last step
            assert {ask(arena.port, page, {}).status for page in PAGES} == {200}
            report.heading("The proportional set size of all of `serve`")
            check(report, "idle, after a tick and a visit", process, MOST_IDLE_MB)
            statuses = rush(arena.port, sessions)
            check(report, f"after a rush, answered {dict(statuses)}", process, MOST_AFTER_MB)
        finally:
            arena.stop()
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
