"""Chromium, and private PostgreSQL and Redis on loopback ports. The settings import this, so it needs no Django."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis


class MissingProgram(Exception):
    pass


def find_chromium(whole=False):
    """The headless shell opens a page in a fraction of the time, but is not quite the browser that players have."""
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names if whole else ("chromium-headless-shell", *names))), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=60, pause=0.05):
    """Returns the condition's first true value. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} seconds"
        time.sleep(pause)
    return value


class Server:
    """Subclasses give `command`, `ping` and the signal that stops them as a crash would."""

    account = {}

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="arena-server-"))
        self.port = free_port()
        self.process = None

    def start(self):
        if self.process:
            return
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, cwd=self.folder, start_new_session=True, **self.account
            )
        wait_for(self._answers)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError, redis.RedisError):
            self.ping()
            return True
        return False

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait()
            self.process = None

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Server):
    stop_signal = signal.SIGQUIT

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
        initdb = debian[-1] if debian else shutil.which("initdb")
        if not initdb:
            raise MissingProgram("PostgreSQL is not installed (Debian: apt-get install postgresql)")
        super().__init__()
        self.programs, self.password = Path(initdb).parent, secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.account = {"user": "postgres", "group": "postgres", "extra_groups": []}
            for path in self.folder, self.folder / "password":
                shutil.chown(path, "postgres")
        options = ["--username=arena", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [initdb, "--no-sync", *options, "data"], check=True, capture_output=True, cwd=self.folder, **self.account
        )

    def command(self):
        return [self.programs / "postgres", "-D", "data", "-F", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def url(self, database="postgres"):
        return f"postgres://arena:{self.password}@127.0.0.1:{self.port}/{database}"

    def ping(self):
        psycopg.connect(self.url()).close()

    def new_database(self, template="template1"):
        name = f"arena_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            # Until one is made, PostgreSQL 15 logs no use of the copied sequences, and a crash would set them back.
            connection.execute("CHECKPOINT")
        return self.url(name)


class Redis(Server):
    stop_signal = signal.SIGKILL

    def __init__(self):
        if not shutil.which("redis-server"):
            raise MissingProgram("Redis is not installed (Debian: apt-get install redis-server)")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)
