"""Signed-in players on one real web process: what their pages cost, how many can build, and what one can spoil."""

import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

from gladiators.rules.build import Attack, AttackClass, AttackType, Build
from gladiators.rules.links import share_token
from gladiators.rules.random_builds import generate_build
from tests.benchmarks.probe import Probe
from tests.benchmarks.server import Server, ask
from tests.services.harness import descendants

PAGES = {"scoreboard overall by rank": 5, "profile": 5, "newest profile": 5, "last battle": 5, "mars": 5, "home": 10}
REQUESTS = 400
BUILDERS, SECONDS_BETWEEN_EDITS, EDITS = 40, 2, 20
CONNECTIONS, HOG_SECONDS = 6, 6
TOKEN = "a" * 32


def _ms_so_far(server):
    stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in descendants(server.process.pid))
    return sum(int(stat[13]) + int(stat[14]) for stat in stats) * 1000 / os.sysconf("SC_CLK_TCK")


def _processor_ms(server, requests):
    began = _ms_so_far(server)
    for number, (path, cookie) in enumerate(requests):
        reply = server.get(path, **{"Cookie": cookie, "X-Forwarded-For": f"192.0.2.{number % 100}"})
        assert reply.status == 200 or (path, reply.status) == ("/healthz", 503), path  # no hours are running
    return (_ms_so_far(server) - began) / len(requests)


def signed_in(fixtures, report):
    """The readers take turns, and the first of them owns the veteran."""
    with Probe(fixtures["year"]) as probe, Server(fixtures["year"], is_fair=True) as server:
        paths, cookies = probe("visits.pages"), probe("visits.session_cookies", BUILDERS)
        for name, most in PAGES.items():
            requests = [(paths[name], cookies[index % len(cookies)]) for index in range(REQUESTS)]
            first = _processor_ms(
                server, [(f"{paths[name]}{'&' if '?' in paths[name] else '?'}x={n}", cookies[1]) for n in range(20)]
            )
            _processor_ms(server, requests[:BUILDERS])
            turns = [
                (_processor_ms(server, [("/healthz", "")] * REQUESTS), _processor_ms(server, requests))
                for _ in range(3)
            ]
            health, page = map(median, zip(*turns, strict=True))
            figure = f"{page:.1f} ms, {page / health:.1f} times /healthz ({first / health:.0f} when it is first drawn)"
            report.check(name, figure, f"{most} times", page <= most * health)


def form_for(build):
    data = build.to_data()
    for index, attack in enumerate(data.pop("attacks")):
        data |= {f"a{index}-{key}": value for key, value in attack.items()}
    return data | {"attack": list(range(len(build.attacks))), "csrfmiddlewaretoken": TOKEN}


def building(fixtures, report):
    """All from one address, as in an office. Each edit is a new build, and asks for its odds and its total."""
    with Probe(fixtures["year"]) as probe, Server(fixtures["year"], is_fair=True) as server:

        def edit(number, cookie):
            rng, replies, headers = Random(number), [], {"Cookie": f"{cookie}; csrftoken={TOKEN}", "HX-Request": "true"}
            due = time.monotonic() + rng.uniform(0, SECONDS_BETWEEN_EDITS)
            for _ in range(EDITS):
                time.sleep(max(due - time.monotonic(), 0))
                due, form, began = due + SECONDS_BETWEEN_EDITS, form_for(generate_build(rng)), time.monotonic()
                form["with_total"] = 1
                replies.append((ask(server.port, "/build/odds/", headers, form).status, time.monotonic() - began))
            return replies

        cookies, ms_before = probe("visits.session_cookies", BUILDERS), _ms_so_far(server)
        with ThreadPoolExecutor(BUILDERS) as pool:
            statuses, seconds = zip(
                *(each for replies in pool.map(edit, count(), cookies) for each in replies), strict=True
            )
        cost = (_ms_so_far(server) - ms_before) / len(statuses)
    refused = sum(status != 200 for status in statuses) / len(statuses)
    figure = f"{refused:.1%} refused; median wait {median(seconds) * 1000:.0f} ms, longest {max(seconds) * 1000:.0f}"
    figure += f"; {cost:.0f} ms of processor time an edit"
    report.note(f"{BUILDERS} players editing every {SECONDS_BETWEEN_EDITS} s: {figure}")


def _hog(port, address, path, cookies, form):
    def keep_asking(cookie):
        headers = {"X-Forwarded-For": address, "Cookie": f"{cookie}; csrftoken={TOKEN}"}
        for number in count():
            ask(port, path.format(number), headers, form)
            if time.monotonic() > end:
                return

    end = time.monotonic() + HOG_SECONDS + 1
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(keep_asking, cookies))


def _bystanders_ms(server, seconds):
    times, end = [], time.monotonic() + seconds
    while (began := time.monotonic()) < end:
        assert server.get("/", **{"X-Forwarded-For": "192.0.2.200"}).status == 200
        times.append(time.monotonic() - began)
        time.sleep(0.02)
    return median(times) * 1000


def hogging(fixtures, report):
    """Each try is from a new address, and ends before its allowance does, so this is the worst of it."""
    attacks = tuple(Attack(f"Jab {n}", AttackClass.PHYSICAL, AttackType.MATTER, 1, 1, 1) for n in range(108))
    freak, nobody = Build("Hydra", attacks, health=3), [""] * CONNECTIONS
    with Probe(fixtures["year"]) as probe, Server(fixtures["year"], is_fair=True) as server:
        accounts = probe("visits.session_cookies", CONNECTIONS)
        tries = {
            "a share link with 108 attacks": (f"/build/?share={share_token(freak)}", nobody, None),
            "the same, from six accounts": (f"/build/?share={share_token(freak)}", accounts, None),
            "/scoreboard/?x=N": ("/scoreboard/?x={}", nobody, None),
            "the odds of 108 attacks": ("/build/odds/", nobody, form_for(freak)),
            "a cached page": ("/rules/", nobody, None),
        }
        for number, (name, how) in enumerate(tries.items(), 1):
            idle = _bystanders_ms(server, 2)
            with ProcessPoolExecutor(1) as pool:
                hog = pool.submit(_hog, server.port, f"192.0.2.{number}", *how)
                time.sleep(0.5)
                busy = _bystanders_ms(server, HOG_SECONDS)
                hog.result()
            figure = f"{busy:.1f} ms, {busy / idle:.1f} times idle's {idle:.1f}"
            report.check(name, figure, "20 times", busy <= 20 * idle)
