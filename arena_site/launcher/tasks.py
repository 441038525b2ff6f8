"""Celery's two tasks. Neither message carries anything. Brokers hold their names, so those must not change."""

import logging
import threading
from collections.abc import Callable

from celery import shared_task
from django.db import InterfaceError, OperationalError

from arena_site.common.text import one_line
from arena_site.hourly.running.runner import summary
from arena_site.launcher.processes import MOST_SENDS, MOST_TICKS
from arena_site.launcher.tick import tick as one_tick
from arena_site.notifications.outbox import send_due

logger = logging.getLogger(__name__)

_sends, _ticks = threading.Semaphore(MOST_SENDS), threading.Semaphore(MOST_TICKS)
_ticking = threading.Lock()


@shared_task(name="arena.tick")
def tick() -> None:
    """Runs a tick. One may run while one waits, and that one will do whatever a third would have done."""
    _if_there_is_room(_ticks, _tick)


@shared_task(name="arena.send")
def send() -> None:
    _if_there_is_room(_sends, _send)


def _if_there_is_room(places: threading.Semaphore, work: Callable[[], None]) -> None:
    if places.acquire(blocking=False):
        try:
            work()
        finally:
            places.release()


def _tick() -> None:
    with _ticking:
        for failure in one_tick(lambda hour: logger.info(summary(hour))):
            logger.error("%s", failure, exc_info=failure.error if failure.is_a_bug else None)


def _send() -> None:
    try:
        send_due()
    except (InterfaceError, OperationalError) as error:
        logger.warning("The database cannot be used, so deliveries wait: %s", one_line(error))
