"""Visitors' runs: how many are kept, and what becomes of them on signing up or in."""

from allauth.account.signals import user_signed_up
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.common.throttle import RateLimit
from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.readers import VISITORS_RUNS_LAST, Reader
from arena_site.gauntlet.services import give_points

MOST_RUNS_KEPT = 5000
RUNS_AN_HOUR = 60
"""This is for all the visitors at one IP address, which may be an office's."""


def make_room_for_a_run(request: HttpRequest) -> None:
    """Call it before a visitor's first choice is stored. When there are too many, the longest unplayed make way."""
    RateLimit(request, "runs", RUNS_AN_HOUR, seconds=3600).take()
    latest_first = Run.objects.of_visitors().order_by("-played_at").values_list("pk", flat=True)
    if spare := list(latest_first[MOST_RUNS_KEPT - 1 :]):
        Run.objects.of_visitors().filter(pk__in=spare).delete()


def delete_old_runs() -> None:
    if (old := Run.objects.of_visitors().filter(played_at__lt=timezone.now() - VISITORS_RUNS_LAST)).exists():
        old.delete()


@receiver(user_signed_up)
def count_the_days_run(request: HttpRequest, user: Player, **_kwargs: object) -> None:
    """A new player is signed in straight afterwards, which deals with any other run of theirs."""
    with transaction.atomic():
        todays = Reader.as_a_visitor(request).runs.filter(gauntlet__in=Gauntlet.objects.open())
        for run in todays.select_for_update(of=["self"]):
            run.owner, run.visitor = user, ""
            run.save()
            give_points(run, timezone.now())
            messages.success(request, _("Your run is kept, and counts on today's board."))


@receiver(user_logged_in)
def keep_a_run_as_practice(request: HttpRequest, user: Player, **_kwargs: object) -> None:
    """A visitor can start again and again, so their run cannot count for an account that was already there.

    One run is kept: the one whose page they came from, or else today's, or else the one played last.
    """
    theirs = Reader.as_a_visitor(request).runs
    if not theirs.exists():
        return
    with transaction.atomic():
        Player.objects.lock_for_update(user.pk)
        runs = list((theirs | user.runs.for_practice()).select_for_update())
        if not runs:  # The first of two taps has taken them.
            return
        next_url = get_next_redirect_url(request) or ""
        kept = max(
            runs, key=lambda run: (run.key in next_url, bool(run.gauntlet and run.gauntlet.is_open()), run.played_at)
        )
        if kept.gauntlet:
            told = _("Your run at gauntlet %(number)s is kept as practice.")
            messages.info(request, told % {"number": kept.gauntlet.pk})
        if Run.objects.filter(pk__in=[run.pk for run in runs if run != kept]).delete()[0]:
            messages.info(request, _("An account keeps one practice run, so any other is gone."))
        _make_practice(kept, user)


def _make_practice(run: Run, owner: Player) -> None:
    run.practice_data, run.gauntlet = run.track.to_data(), None
    run.owner, run.visitor = owner, ""
    run.counted, run.wins, run.expected_wins, run.finished_at = 0, 0, 0, None
    run.save()
