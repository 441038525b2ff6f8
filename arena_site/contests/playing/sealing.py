"""Sealing an entry and taking it back, in a contest of any kind.

Whatever changes a contest's entries holds its row, as its draw does, so an entry is either in or told that it is not.
A transaction takes the player before the contest.
"""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.clubs.models import Membership
from arena_site.contests.announcing import Reason, end_unfought
from arena_site.contests.models import Contest, Entry, State
from gladiators.drafts import CannotSave, check_for_saving, hand_back
from gladiators.rules.build import Build


class Refused(CannotSave):
    """Its message is written for the player."""


def held_open(contest: Contest, now: datetime | None = None) -> Contest:
    """Its row as it is now, which stays so until the transaction ends."""
    held = Contest.objects.select_for_update(no_key=True).filter(pk=contest.pk, state=State.OPEN).first()
    if held is None or not held.takes_entries(now):
        raise Refused(why_closed(Contest.objects.get(pk=contest.pk)))
    return held


def why_closed(contest: Contest) -> str:
    if contest.state == State.CALLED_OFF:
        return f"This {contest.kind} has been called off."
    if contest.state == State.DECLINED:
        return "This duel has been declined."
    if contest.state == State.LAPSED and contest.closes_at > timezone.now():
        return _("This duel has ended, since the player who was challenged can no longer answer.")
    if contest.is_duel:
        return "This duel has already been fought." if contest.is_drawn else "This duel has lapsed."
    return "Entries have closed."


@transaction.atomic
def seal(player: Player, contest: Contest, build: Build, now: datetime | None = None) -> Entry:
    """It replaces the player's entry, if they have one. A duel is answered through `dueling.answer`."""
    check_for_saving(build, twist=contest.twist)
    Player.objects.lock_for_update(player.pk)
    contest = held_open(contest, now)
    check_room(player.pk, contest)
    return Entry.objects.update_or_create(Entry.fields_for(build), contest=contest, owner=player)[0]


def check_room(player_id: int | None, contest: Contest) -> None:
    if contest.club_id and player_id and not Membership.objects.filter(club=contest.club_id, player=player_id).exists():
        raise Refused(f"This {contest.kind} is for the members of a club. Ask one of them for its invitation.")
    if contest.entries.exclude(owner=player_id or 0).count() >= contest.most_entries:
        raise Refused(f"This {contest.kind} is full: it takes the first {contest.most_entries:,} entries.")


@transaction.atomic
def take_back(player: Player, contest: Contest, now: datetime | None = None) -> bool:
    """Returns whether there was an entry, which is now a draft. A duel cannot go on without its challenger's."""
    Player.objects.lock_for_update(player.pk)
    contest = held_open(contest, now)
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
        raise Refused(f"Only its {'challenger' if contest.is_duel else 'host'} can call it off.")
    reason = Reason.BY_HOST if player.pk == contest.host_id else Reason.BY_FOUNDER
    end_unfought(held_open(contest, now), State.CALLED_OFF, reason)
