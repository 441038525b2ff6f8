"""The web server as `serve` starts it, on a loopback port, and wrk to load it."""

import gzip
import re
import shutil
import subprocess
from collections import namedtuple
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

from arena_site.launcher import processes
from tests.services.programs import free_port, wait_for

BARE = "/build/bare/"
CONNECTIONS = 16

Reply = namedtuple("Reply", "status text")
Load = namedtuple("Load", "rate p99 errors")


def ask(port, path, headers, form=None):
    headers = {"Accept-Encoding": "gzip", "Content-Type": "application/x-www-form-urlencoded"} | headers
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("POST" if form else "GET", path, form and urlencode(form, doseq=True), headers)
        response = connection.getresponse()
        body = response.read()
    plain = gzip.decompress(body) if response.getheader("Content-Encoding") == "gzip" else body
    return Reply(response.status, plain.decode(errors="replace"))


class Server:
    def __init__(self, arena, is_fair=False):
        """One that `is_fair` keeps each sender's allowance, and takes their address from X-Forwarded-For."""
        arena.output("collectstatic", "--no-input")
        self.port = free_port()
        settings = ["DJANGO_SETTINGS_MODULE=tests.benchmarks.settings"]
        settings += ["ARENA_BENCHMARK_FAIRNESS=1", "ARENA_PROXIES=1"] * is_fair
        self.process = arena.start("env", *settings, *processes.web("127.0.0.1", self.port, 1, 1024))
        wait_for(self._answers)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()

    def _answers(self):
        with suppress(OSError):
            return self.get(BARE).status == 200

    def get(self, path, **headers):
        return ask(self.port, path, headers)

    def load(self, path, seconds):
        if not shutil.which("wrk"):
            raise SystemExit("This row needs wrk (Debian: apt-get install wrk).")
        options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--latency", "-H", "Accept-Encoding: gzip"]
        text = subprocess.check_output(["wrk", *options, f"http://127.0.0.1:{self.port}{path}"], text=True)
        p99, unit = re.search(r"99%\s+([\d.]+)(\w+)", text).groups()
        failures = " ".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", text))
        return Load(
            rate=float(re.search(r"Requests/sec:\s+([\d.]+)", text)[1]),
            p99=float(p99) * {"us": 0.001, "ms": 1, "s": 1000}[unit],
            errors=sum(map(int, re.findall(r"\d+", failures))),
        )
