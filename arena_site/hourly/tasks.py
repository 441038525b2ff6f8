import logging
from collections.abc import Iterable

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, InterfaceError, OperationalError
from django.dispatch import Signal
from django.utils import timezone

from arena_site.accounts.arrivals import forget_old_arrivals
from arena_site.common import clock
from arena_site.common.text import one_line
from arena_site.hourly.running.runner import ClockLeapt, run_due_hours, summary
from combat.rules.versions import UnknownVersion

logger = logging.getLogger(__name__)

ticked = Signal()
"""Sent once a tick has run its hours, for what follows them."""


@shared_task(name="arena.tick")
def tick() -> None:
    """Carries nothing, so a tick that is doubled, late or lost does no harm."""
    if run_hours():
        ticked.send_robust(None)  # it logs a receiver's error, and goes on to the next


def run_hours() -> bool:
    """False if they have to wait."""
    try:
        for hour in run_due_hours():
            logger.info(summary(hour))
            SessionStore.clear_expired()  # nothing else does, and an arena is meant to be left alone
            forget_old_arrivals()
    except (Error, OSError) as error:
        logger.error("The database cannot be used, so the hour waits: %s", one_line(error))
    except ClockLeapt as error:
        logger.error("%s", error)
    except UnknownVersion as error:
        logger.error("The hour waits for a newer worker. %s", error)
    else:
        return True
    return False


def work_between_hours(pieces: Iterable[None], if_it_must_wait: str) -> None:
    """An hour that falls due meanwhile is run at once, between two pieces of the work."""
    hour = clock.hour_start(timezone.now())
    try:
        for _piece in pieces:
            if (current := clock.hour_start(timezone.now())) != hour:
                hour = current
                run_hours()
    except (InterfaceError, OperationalError) as error:
        logger.error("The database cannot be used, so %s: %s", if_it_must_wait, one_line(error))
