"""The hours' worker writes their news. A sender, which is another worker, takes it out of the site."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver

from arena_site.common.text import one_line
from arena_site.hourly.tasks import ticked, work_between_hours
from arena_site.news.from_hours import hours_told
from arena_site.news.outside.sending import send_due

logger = logging.getLogger(__name__)


@receiver(ticked)
def follow(**_: object) -> None:
    work_between_hours(hours_told(), "the news waits")


@shared_task(name="arena.send")
def send() -> None:
    """Like a tick, it carries nothing."""
    try:
        send_due()
    except (InterfaceError, OperationalError) as error:
        logger.warning("The database cannot be used, so deliveries wait: %s", one_line(error))
