"""Quotas that keep one player from filling the database, or the news, with contests that are never fought."""

from datetime import datetime, timedelta

from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.contests.models import UNFOUGHT, Contest, Entry, State
from arena_site.contests.rules import limits
from arena_site.contests.services.sealed_entries import Refused


def check_may_open(player: Player, now: datetime, tells_anyone: bool) -> None:
    told_of = Q(opponent__isnull=False) | Q(club__isnull=False)
    recent = Contest.objects.filter(host=player, opened_at__range=(now - timedelta(days=1), now))
    counts = recent.aggregate(opened=Count("pk"), called_off=Count("pk", filter=told_of & Q(state=State.CALLED_OFF)))
    if counts["opened"] >= limits.MOST_OPENED_A_DAY:
        raise Refused(
            _("You have opened %(limit)s contests in 24 hours, which is the limit. Try again tomorrow.")
            % {"limit": limits.MOST_OPENED_A_DAY}
        )
    if tells_anyone and counts["called_off"] >= limits.MOST_CALLED_OFF_A_DAY:
        raise Refused(
            _(
                "%(limit)s of your challenges and club contests were canceled in 24 hours. "
                "Until tomorrow, you can invite players only by link."
            )
            % {"limit": limits.MOST_CALLED_OFF_A_DAY}
        )


def drop_unfought_entries(now: datetime) -> None:
    """Unfought entries are kept for a while, so that their owners can use the builds again."""
    unfought = Entry.objects.filter(contest__state__in=UNFOUGHT).only("pk")
    unfought.filter(contest__closes_at__lt=now - timedelta(days=limits.DAYS_UNFOUGHT_KEPT)).delete()
    ranked = unfought.annotate(nth=Window(RowNumber(), partition_by="owner", order_by=F("pk").desc()))
    Entry.objects.filter(pk__in=ranked.filter(nth__gt=limits.MOST_UNFOUGHT_KEPT).values("pk")).only("pk").delete()
