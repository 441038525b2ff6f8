"""A worker sees to contests after each tick's hours."""

import logging

from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.utils import timezone

from arena_site.common import clock
from arena_site.common.text import one_line
from arena_site.contests.following import due_work
from arena_site.hourly.tasks import run_hours, ticked

logger = logging.getLogger(__name__)


@receiver(ticked)
def follow(**_: object) -> None:
    """An hour that falls due meanwhile is run at once, between two pieces of the work."""
    hour = clock.hour_start(timezone.now())
    try:
        for _piece in due_work():
            if (current := clock.hour_start(timezone.now())) != hour:
                hour = current
                run_hours()
    except (InterfaceError, OperationalError) as error:
        logger.error("The database cannot be used, so contests wait: %s", one_line(error))
