"""A worker sees to contests after each tick's hours."""

from django.dispatch import receiver

from arena_site.contests.following import due_work
from arena_site.hourly.tasks import ticked, work_between_hours


@receiver(ticked)
def follow(**_: object) -> None:
    work_between_hours(due_work(), "contests wait")
