"""Keeps a few child processes running, and stops them all together.

`serve` becomes this program once it has set up. It imports nothing of Django's, and so holds little memory.
"""

import ctypes
import json
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_GRACE_SECONDS = 8
_SETTLED_SECONDS = 10
_LONGEST_PAUSE = 15
_PR_SET_PDEATHSIG = 1
_PLAN = "SUPERVISOR_PLAN"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Plan:
    """The processes to run, and what to print once they are up."""

    commands: dict[str, Sequence[str]]
    greeting: str
    listener: tuple[str, int] | None = None
    """The greeting waits until this answers."""


class Child:
    def __init__(self, name: str, command: Sequence[str]) -> None:
        self.name = name
        self.command = command
        self.process: subprocess.Popen[bytes] | None = None
        self.starts_at = 0.0
        self.pause = 0.25

    def keep_running(self) -> None:
        now = time.monotonic()
        if self.process and self.process.poll() is not None:
            # One that keeps dying young is tried less and less often.
            self.pause = 0.5 if now - self.starts_at > _SETTLED_SECONDS else min(self.pause * 2, _LONGEST_PAUSE)
            logger.warning("The %s stopped (status %s). Restarting it.", self.name, self.process.returncode)
            self.send(signal.SIGKILL)  # its own children may still hold the port
            self.process, self.starts_at = None, now + self.pause
        if self.process is None and now >= self.starts_at:
            # In a session of its own, Ctrl-C reaches the supervisor alone, and one signal reaches all its children.
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                start_new_session=True,
                preexec_fn=_end_with_parent,
            )
            self.starts_at = now

    def send(self, number: signal.Signals) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)


def become_the_supervisor(plan: Plan, environment: Mapping[str, str]) -> NoReturn:
    """The plan goes by the environment, since other users can read a command line."""
    sys.stdout.flush()
    os.execve(sys.executable, [sys.executable, "-m", __name__], {**environment, _PLAN: json.dumps(asdict(plan))})


def supervise(plan: Plan) -> None:
    """Returns once a stop signal has come and every child has gone."""
    children, has_greeted = [Child(name, command) for name, command in plan.commands.items()], False
    received: list[int] = []
    for number in STOP_SIGNALS:
        # SIGHUP stays ignored if it is ignored already, as it is under nohup.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, frame: received.append(number))
    try:
        while not received:
            for child in children:
                child.keep_running()
            if not has_greeted and (has_greeted := not plan.listener or _answers(*plan.listener)):
                print(plan.greeting, flush=True)
            time.sleep(0.1)
    finally:
        _stop(children)


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True


def _stop(children: Sequence[Child]) -> None:
    running = [(child, child.process) for child in children if child.process]
    for _, process in running:
        process.terminate()
    deadline = time.monotonic() + _GRACE_SECONDS
    for child, process in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        child.send(signal.SIGKILL)
        process.wait()


def _end_with_parent() -> None:
    """So that even a supervisor that is killed outright leaves no orphans. Only Linux offers this."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


if __name__ == "__main__":
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(format="{asctime} {levelname} {message}", datefmt="%Y-%m-%dT%H:%M:%SZ", style="{")
    supervise(Plan(**json.loads(os.environ.pop(_PLAN))))
    print("The Arena has stopped.")
