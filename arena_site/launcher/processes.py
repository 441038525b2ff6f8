"""The command lines of the processes that make up a running arena."""

import sys

MOST_SENDS, MOST_TICKS = 4, 2
"""A worker runs this many of each task at once. It has a spare thread, so hooks that hang never delay a tick."""

_CELERY = (sys.executable, "-m", "celery", "--quiet", "--app")

WORKER = (
    *(*_CELERY, "arena_site.celery", "worker", "--queues", "celery,news"),
    *("--pool", "threads", "--concurrency", str(MOST_SENDS + MOST_TICKS + 1)),
    *("--without-gossip", "--without-mingle", "--without-heartbeat"),
)
BEAT = (*_CELERY, "arena_site.launcher.beat", "beat")


def web(host: str, port: int, workers: int, connections: int) -> tuple[str, ...]:
    return (
        *(sys.executable, "-m", "granian", "--interface", "asginl", "--no-ws", "--log-level", "error"),
        *("--workers", str(workers), "--workers-kill-timeout", "3", "--backpressure", str(connections)),
        # Otherwise the death of one web process stops the rest.
        *(["--respawn-failed-workers"] if workers > 1 else []),
        *("--host", host, "--port", str(port), "arena_site.asgi:application"),
    )
