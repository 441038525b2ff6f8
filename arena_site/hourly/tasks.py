import logging

from celery import shared_task

from arena_site.hourly.running.runner import run_due_hours, summary

logger = logging.getLogger(__name__)


@shared_task(name="arena.tick")
def tick() -> None:
    """Carries nothing, so a tick that is doubled, late or lost does no harm."""
    for hour in run_due_hours():
        logger.info(summary(hour))
