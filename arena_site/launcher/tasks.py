"""What beat asks of the workers. Neither message carries anything. Brokers hold their names, so those stay."""

import logging

from celery import shared_task
from django.db import InterfaceError, OperationalError

from arena_site.common.text import one_line
from arena_site.hourly.running.runner import summary
from arena_site.launcher.tick import tick as one_tick
from arena_site.news.outside.sending import send_due

logger = logging.getLogger(__name__)


@shared_task(name="arena.tick")
def tick() -> None:
    for failure in one_tick(lambda hour: logger.info(summary(hour))):
        logger.error("%s", failure, exc_info=failure.error if failure.is_a_bug else None)


@shared_task(name="arena.send")
def send() -> None:
    try:
        send_due()
    except (InterfaceError, OperationalError) as error:
        logger.warning("The database cannot be used, so deliveries wait: %s", one_line(error))
