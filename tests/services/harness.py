"""An arena outside the test's own process, driven as an operator and a player would drive it."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from collections import namedtuple
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from arena_site.launcher.processes import BEAT, WORKER
from tests.hourly.referee import Referee
from tests.services.programs import free_port, wait_for

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
FINISH_THE_LAST_HOUR = """
from arena_site.hourly.running.runner import run_due_hours
from combat.models import Hour
run_due_hours(Hour.objects.last().starts_at)
"""

HourRow = namedtuple("HourRow", "number elapsed steps battle_count failures finished cut_short")


class Arena:
    def __init__(self, folder, checkout=ROOT, **settings):
        self.folder = folder
        self.manage = sys.executable, str(checkout / "manage.py")
        folder.mkdir(exist_ok=True)
        self.environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment |= {"PYTHONPATH": str(checkout), "ARENA_DATA_DIR": str(folder / "data"), **settings}
        self.processes = []
        self.port = None

    def run(self, *arguments, program=None, **options):
        command = [*(program or self.manage), *map(str, arguments)]
        options = {"capture_output": True, "text": True, "timeout": 120} | options
        return subprocess.run(command, env=self.environment, cwd=self.folder, **options)

    def output(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def refusal(self, *arguments):
        """The message of a command that fails as it should."""
        done = self.run(*arguments)
        assert done.returncode in (1, 2)
        assert "Traceback" not in done.stderr
        return done.stderr.strip()

    def python(self, code, **options):
        return self.output("shell", "--no-imports", "--command", code, **options)

    def start(self, *command):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # A test run started in the background inherits an ignored Ctrl-C.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self.processes.append(process)
        return process

    def worker(self):
        return self.start(*WORKER)

    def beat(self):
        return self.start(*BEAT)

    def serve(self, *arguments):
        self.port = free_port()
        process = self.start(*self.manage, "serve", "--port", str(self.port), *arguments)
        wait_for(lambda: f":{self.port}/" in self.log() or process.poll() is not None)
        assert process.poll() is None, self.log()
        return process

    def serve_only(self, part):
        return self.start(*self.manage, "serve", "--only", part)

    def log(self):
        return (self.folder / "log").read_text() if self.processes else ""

    def stop(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            process.kill()
            process.wait()

    def connect(self):
        if url := self.environment.get("DATABASE_URL"):
            return closing(psycopg.connect(url, autocommit=True))
        return closing(sqlite3.connect(Path(self.environment["ARENA_DATA_DIR"], "arena.sqlite3"), timeout=20))

    def query(self, sql):
        with self.connect() as connection:
            return connection.execute(sql).fetchall()

    def hours(self):
        return [HourRow(*row) for row in self.query(f"SELECT {', '.join(HourRow._fields)} FROM combat_hour ORDER BY 1")]

    def wait_for_hours(self, count):
        """Until so many hours that have not yet begun are finished."""
        wanted = len(self.hours()) + count
        wait_for(lambda: sum(hour.finished for hour in self.hours()) >= wanted, pause=0.1)

    def wait_until_mid_hour(self):
        """For a crowded arena. Returns the number of an hour that has half its battles or more still to fight."""
        with self.connect() as connection:
            sql = "SELECT number FROM combat_hour WHERE battle_count BETWEEN 3 AND 50 AND NOT finished"
            return wait_for(lambda: connection.execute(sql).fetchall(), pause=0.005)[0][0]

    def history(self):
        return [json.loads(line) for line in self.output("export_history").splitlines()]

    def check(self):
        """Stops everything. History must then satisfy the audit and the referee, with no hour cut short."""
        self.stop()
        assert "The audit is clean" in self.output("audit")
        # The export has only finished hours, but gladiators as they stand, so the referee needs the last one whole.
        if any(hour.steps and not hour.finished for hour in self.hours()):
            self.python(FINISH_THE_LAST_HOUR)
        assert not any(hour.cut_short for hour in self.hours())
        Referee(self.history(), int(self.environment.get("ARENA_HOUR_SECONDS", 3600)), refight=False)


def living_processes():
    """The parent of each, by id. Slim Linux images have no `ps`, and other systems no /proc."""
    if sys.platform == "linux":
        rows = []
        for path in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                rows.append([path.name, *(path / "stat").read_text().rpartition(")")[2].split()[:2]])
    else:
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "stat=", "-o", "ppid="], text=True)
        rows = [line.split() for line in listing.splitlines()]
    return {int(pid): int(parent) for pid, state, parent in rows if not state.startswith("Z")}


def children(pid):
    return {child for child, parent in living_processes().items() if parent == pid}


def descendants(pid):
    return {each for child in children(pid) for each in (child, *descendants(child))}
