"""The command lines of the processes that make up a running arena."""

import sys

_CELERY = (sys.executable, "-m", "celery", "--quiet", "--app", "arena_site.celery")

_ALONE = ("--without-gossip", "--without-mingle", "--without-heartbeat")

WORKER = (*_CELERY, "worker", "--pool", "solo", *_ALONE)
# With several threads, a hook that hangs holds up no other.
SENDER = (*_CELERY, "worker", "--queues", "news", "--pool", "threads", "--concurrency", "4", *_ALONE)
BEAT = (*_CELERY, "beat")


def web(host: str, port: int, workers: int, connections: int) -> tuple[str, ...]:
    return (
        *(sys.executable, "-m", "granian", "--interface", "asginl", "--no-ws", "--log-level", "error"),
        *("--workers", str(workers), "--workers-kill-timeout", "3", "--backpressure", str(connections)),
        # Otherwise the death of one web process stops the rest.
        *(["--respawn-failed-workers"] if workers > 1 else []),
        *("--host", host, "--port", str(port), "arena_site.asgi:application"),
    )
