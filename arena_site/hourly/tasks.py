import logging

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db import InterfaceError, OperationalError
from django.dispatch import Signal

from arena_site.common.text import one_line
from arena_site.hourly.running.runner import run_due_hours, summary
from combat.rules.versions import UnknownVersion

logger = logging.getLogger(__name__)

ticked = Signal()
"""Sent once a tick has run its hours, for what follows them."""


@shared_task(name="arena.tick")
def tick() -> None:
    """Carries nothing, so a tick that is doubled, late or lost does no harm."""
    if run_hours():
        ticked.send(None)


def run_hours() -> bool:
    """False if they have to wait."""
    try:
        for hour in run_due_hours():
            logger.info(summary(hour))
            SessionStore.clear_expired()  # nothing else does, and an arena is meant to be left alone
    except (InterfaceError, OperationalError) as error:
        logger.error("The database cannot be used, so the hour waits: %s", one_line(error))
    except UnknownVersion as error:
        logger.error("The hour waits for a newer worker. %s", error)
    else:
        return True
    return False
