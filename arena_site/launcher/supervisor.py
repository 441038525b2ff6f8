"""Keeps a few child processes running, and stops them all together."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_GRACE_SECONDS = 8
_SETTLED_SECONDS = 10
_LONGEST_PAUSE = 15
_PR_SET_PDEATHSIG = 1

logger = logging.getLogger(__name__)


class Child:
    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.name = name
        self.command = command
        self.environment = environment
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
                env=self.environment,
                stdin=subprocess.DEVNULL,
                start_new_session=True,
                preexec_fn=_end_with_parent,
            )
            self.starts_at = now

    def send(self, number: signal.Signals) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, number)


def supervise(children: Sequence[Child], meanwhile: Callable[[], None]) -> None:
    """Returns once a stop signal has come and every child has gone."""
    received: list[int] = []
    for number in STOP_SIGNALS:
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, frame: received.append(number))
    try:
        while not received:
            for child in children:
                child.keep_running()
            meanwhile()
            time.sleep(0.1)
    finally:
        _stop(children)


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
