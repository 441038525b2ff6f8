from datetime import datetime
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from arena_site.common.clock import format_utc
from arena_site.common.commands import DatabaseCommand
from arena_site.contests import date_repair
from arena_site.contests.models import SeasonWinner
from arena_site.gauntlet.date_repair import redate_gauntlets
from arena_site.gauntlet.models import Gauntlet
from arena_site.hourly.audit.comparing import Diverged
from arena_site.hourly.date_repair import recount_the_month, redate_hours
from arena_site.hourly.models import Arena
from arena_site.hourly.running.runner import run_due_hours
from arena_site.laurels.awarding import redate_laurels
from arena_site.news.models import Item, Topic
from combat.models import Hour


class Command(DatabaseCommand):
    help = "Brings back the hours that ran while the clock was ahead, so that the arena can go on. No battle is lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--yes", action="store_true", help="do it; without this, it says what it would do")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_migrated()
        now, last = timezone.now(), Hour.objects.last()
        hours = Hour.objects.filter(starts_at__gt=now).count()
        days = max(date_repair.cups_of_days_to_come(now).count(), Gauntlet.objects.filter(starts_at__gt=now).count())
        was_interrupted = bool(last and last.is_redated and Arena.is_paused())
        if not (hours or days or was_interrupted):
            self.stdout.write("Nothing is dated in the future.")
            return
        self.stdout.write(
            f"It is {format_utc(now)} by this clock. This brings back {hours} hour{pluralize(hours)}, "
            f"and deletes the gauntlet, puzzle and daily cup of {days} day{pluralize(days)} yet to come."
        )
        if not options["yes"]:
            raise CommandError("Nothing has changed. If the clock is right, take a backup and add --yes.")
        stays_paused = Arena.is_paused() and not was_interrupted
        Arena.objects.update_or_create({"paused": True}, pk=1)
        run_due_hours()  # while paused, it only finishes one that was interrupted
        _redate(now)
        try:
            if hours or was_interrupted:
                recount_the_month()
        except Diverged as error:
            raise CommandError(f"History does not replay, so the arena stays paused. {error}") from None
        if not stays_paused:
            Arena.resume()
        self.stdout.write(
            f"That is done, and the arena {'is still paused' if stays_paused else 'goes on'}. Run `audit` to check it."
        )


@transaction.atomic
def _redate(now: datetime) -> None:
    starts = dict(Hour.objects.filter(starts_at__gt=now).values_list("number", "starts_at"))
    Item.objects.filter(contest__in=date_repair.cups_of_days_to_come(now)).delete()
    Item.objects.of_things_to_come().delete()
    Item.objects.filter(topic=Topic.GHOSTS, at__gt=now).delete()
    redate_gauntlets(now)
    date_repair.drop_days_to_come(now)
    date_repair.redate_contests(now, {starts[hour.number]: hour for hour in redate_hours(now)})
    redate_laurels(now)
    seasons = list(SeasonWinner.objects.values_list("month", flat=True))
    Item.objects.filter(topic__in=(Topic.SEASON, Topic.PODIUM)).exclude(params__month__in=seasons).delete()
    Item.objects.filter(topic=Topic.MONTH, at__gt=now).delete()
    Item.objects.filter(at__gt=now).update(at=now)
