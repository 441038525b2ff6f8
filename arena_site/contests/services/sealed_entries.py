"""Services for sealing an entry, taking it back, and canceling a contest.

Whatever changes a contest's entries locks its row, as its draw does, so an entry is either in or told that it is not. A
transaction locks the player before the contest.
"""

from datetime import datetime

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.clubs.models import Membership
from arena_site.contests.lifecycle import end_unfought
from arena_site.contests.models import Contest, Entry, State
from arena_site.contests.signals import Reason
from gladiators.draft_saving import CannotSave, check_for_saving, hand_back
from gladiators.rules.build import Build


class Refused(CannotSave):
    """Its message is written for the player."""


def locked_if_open(contest: Contest, now: datetime | None = None) -> Contest:
    """Locks and returns the contest's row, or refuses if it takes no more entries."""
    held = Contest.objects.select_for_update(no_key=True).filter(pk=contest.pk, state=State.OPEN).first()
    if held is None or not held.takes_entries(now):
        raise Refused(why_closed(Contest.objects.get(pk=contest.pk)))
    return held


def why_closed(contest: Contest) -> str:
    if contest.state == State.CALLED_OFF:
        return _("This contest was canceled.")
    if contest.state == State.DECLINED:
        return _("This duel was declined.")
    if contest.state == State.LAPSED and contest.closes_at > timezone.now():
        return _("This duel has ended, since the other player can no longer answer.")
    if contest.is_duel:
        return _("This duel has already been fought.") if contest.is_drawn else _("This duel has expired.")
    return _("Entries have closed.")


@transaction.atomic
def seal(player: Player, contest: Contest, build: Build, now: datetime | None = None) -> Entry:
    """Replaces any entry that the player has. A duel is answered through `dueling.answer`."""
    check_for_saving(build, twist=contest.twist)
    Player.objects.lock_for_update(player.pk)
    contest = locked_if_open(contest, now)
    check_room(player.pk, contest)
    return Entry.objects.update_or_create(Entry.fields_for(build), contest=contest, owner=player)[0]


def check_room(player_id: int | None, contest: Contest) -> None:
    if contest.club_id and player_id and not Membership.objects.filter(club=contest.club_id, player=player_id).exists():
        raise Refused(_("This contest is for the members of a club. Ask one of them for an invitation."))
    if contest.entries.exclude(owner=player_id or 0).count() >= contest.most_entries:
        raise Refused(_("This contest is full, with %(limit)s entries.") % {"limit": intcomma(contest.most_entries)})


@transaction.atomic
def take_back(player: Player, contest: Contest, now: datetime | None = None) -> bool:
    """Turns the player's entry into a draft, and returns whether there was one. That cancels a duel."""
    Player.objects.lock_for_update(player.pk)
    contest = locked_if_open(contest, now)
    entry = contest.entries.filter(owner=player).first()
    if entry is None:
        return False
    if not hand_back(player.pk, entry.build):
        raise Refused(_("You have no room for it among your drafts. Delete some first."))
    entry.delete()
    if contest.is_duel:
        end_unfought(contest, State.CALLED_OFF)
    return True


@transaction.atomic
def call_off(player: Player, contest: Contest, now: datetime | None = None) -> None:
    if not contest.is_managed_by(player.pk):
        raise Refused(_("Only the challenger can cancel it.") if contest.is_duel else _("Only the host can cancel it."))
    reason = Reason.BY_HOST if player.pk == contest.host_id else Reason.BY_FOUNDER
    end_unfought(locked_if_open(contest, now), State.CALLED_OFF, reason)
