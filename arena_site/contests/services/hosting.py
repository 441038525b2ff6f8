"""Services for hosting a cup or a league."""

from datetime import datetime
from random import Random
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.clubs.membership import has_member
from arena_site.clubs.models import Club
from arena_site.common import clock
from arena_site.contests.lifecycle import open_contest
from arena_site.contests.models import Contest
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.limits import MOST_HOSTED, MOST_HOURS_AHEAD
from arena_site.contests.services.sealed_entries import Refused, locked_if_open
from arena_site.contests.services.unfought_limits import check_may_open
from gladiators.blocked_words import refusal_of_name
from gladiators.draft_saving import form_mark
from gladiators.rules.twists import Twist


def hours_advice() -> str:
    return _("Entries must close from 1 to %(limit)s hours ahead.") % {"limit": MOST_HOURS_AHEAD}


@transaction.atomic
def host(
    player: Player,
    kind: Format,
    name: str,
    twist: Twist,
    hours: int,
    *,
    club: Club | None = None,
    token: UUID | None = None,
    now: datetime | None = None,
    rng: Random | None = None,
) -> Contest:
    """Entries close as the `hours`th hour from now starts. One `token` with the same details makes one contest."""
    if fault := refusal_of_name(name):
        raise Refused(fault)
    if not 1 <= hours <= MOST_HOURS_AHEAD:
        raise Refused(hours_advice())
    Player.objects.lock_for_update(player.pk)
    if club and not has_member(club, player):
        raise Refused(_("You are not in that club."))
    mark = form_mark(token, player.pk, kind, name, twist.key, hours, club and club.pk)
    if sent_before := Contest.objects.filter(form_token=mark).first():
        return sent_before
    if Contest.objects.hosted().unfinished().filter(host=player).count() >= MOST_HOSTED:
        raise Refused(
            _("You are hosting %(limit)s contests, which is the limit. Cancel one, or wait for one to end.")
            % {"limit": MOST_HOSTED}
        )
    now = now or timezone.now()
    check_may_open(player, now, tells_anyone=club is not None)
    closes_at = clock.hour_start(now) + hours * clock.hour_length()
    return open_contest(kind, twist, closes_at, rng, host=player, name=name, club=club, form_token=mark, opened_at=now)


@transaction.atomic
def close_at_next_hour(player: Player, contest: Contest, now: datetime | None = None) -> None:
    if not contest.is_managed_by(player.pk) or contest.is_duel:
        raise Refused(_("Only the host can close entries early."))
    contest = locked_if_open(contest, now)
    closes_at = min(contest.closes_at, clock.next_hour_start(now or timezone.now()))
    Contest.objects.filter(pk=contest.pk).update(closes_at=closes_at)
