"""Services for founding, joining and leaving a club.

A transaction locks the player, then the club, then any contest.
"""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club, Membership
from arena_site.common.tokens import new_token
from gladiators.blocked_words import refusal_of_name
from gladiators.draft_saving import form_mark

MOST_MEMBERS = 64
MOST_CLUBS = 10
NO_SUCH_INVITATION = gettext_lazy("This invitation no longer works. Ask a member for a new one.")

joined = Signal()
"""It is sent inside the transaction, with the `club` and the `player`."""
left = Signal()
"""It is sent inside the transaction, with the `club`, which may have closed, the `players`' ids and `were_removed`."""
handed_over = Signal()
"""It is sent inside the transaction, with a `club` that has a new founder."""


class ClubRefused(Exception):
    """Its message is written for the player."""


@transaction.atomic
def found(player: Player, name: str, token: UUID | None = None, now: datetime | None = None) -> Club:
    if fault := refusal_of_name(name):
        raise ClubRefused(fault)
    Player.objects.lock_for_update(player.pk)
    mark = form_mark(token, player.pk, name)
    if sent_before := Club.objects.of(player).filter(form_token=mark).exclude(form_token=None).first():
        return sent_before
    Club.objects.filter(form_token=mark).exclude(form_token=None).update(form_token=None)
    details = {"invitation": new_token(), "form_token": mark, "next_league_at": now or timezone.now()}
    return join(player, Club.objects.create(name=name, founder=player, **details).invitation)


@transaction.atomic
def join(player: Player, invitation: str) -> Club:
    """Joining a club twice is not an error."""
    Player.objects.lock_for_update(player.pk)
    club = Club.objects.inviting(invitation).select_for_update(no_key=True).first()
    if club is None:
        raise ClubRefused(NO_SUCH_INVITATION)
    if not club.memberships.filter(player=player).exists():
        check_room(club)
        if player.memberships.count() >= MOST_CLUBS:
            raise ClubRefused(
                _("You are in %(limit)s clubs, which is the limit. Leave one first.") % {"limit": MOST_CLUBS}
            )
        Membership.objects.create(club=club, player=player)
        joined.send(None, club=club, player=player)
    return club


def check_room(club: Club) -> None:
    if club.memberships.count() >= MOST_MEMBERS:
        raise ClubRefused(_("This club is full, with %(limit)s members.") % {"limit": MOST_MEMBERS})


@transaction.atomic
def leave(player: Player, club: Club) -> None:
    Player.objects.lock_for_update(player.pk)
    _drop(_locked(club), [player.pk])


def leave_all(player: Player) -> None:
    """Call it inside the transaction that closes the player's account."""
    for club in Club.objects.of(player).order_by("pk"):
        _drop(_locked(club), [player.pk])


@transaction.atomic
def remove(founder: Player, club: Club, member: Player) -> None:
    """Removes a member, and replaces the invitation that they know."""
    Player.objects.hold(member.pk)
    if _drop(locked_by_founder(founder, club), [member.pk], were_removed=True):
        replace_invitation(founder, club)


@transaction.atomic
def close(founder: Player, club: Club) -> None:
    _drop(locked_by_founder(founder, club), list(club.memberships.values_list("player", flat=True)))


@transaction.atomic
def replace_invitation(founder: Player, club: Club) -> None:
    Club.objects.filter(pk=locked_by_founder(founder, club).pk).update(invitation=new_token())


@transaction.atomic
def switch_weekly_league(founder: Player, club: Club, is_on: bool) -> None:
    Club.objects.filter(pk=locked_by_founder(founder, club).pk).update(has_weekly_league=is_on)


@transaction.atomic
def set_language(founder: Player, club: Club, language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise ClubRefused(_("The arena does not have that language."))
    Club.objects.filter(pk=locked_by_founder(founder, club).pk).update(language=language)


def locked_by_founder(founder: Player, club: Club) -> Club:
    held = _locked(club)
    if held.founder_id != founder.pk or held.is_closed:
        raise ClubRefused(_("Only the club's founder can do that."))
    return held


def has_member(club: Club, player: Player) -> bool:
    """Locks the club, so that the answer holds until the transaction ends."""
    return _locked(club).memberships.filter(player=player).exists()


def _locked(club: Club) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def _drop(club: Club, players: list[int], were_removed: bool = False) -> bool:
    """Removes these players, and returns whether any was a member."""
    if not club.memberships.filter(player__in=players).delete()[0]:
        return False
    longest_standing = club.memberships.order_by("pk").first()
    if longest_standing is None:
        club.is_closed, club.has_weekly_league = True, False
    elif club.founder_id in players:
        club.founder_id = longest_standing.player_id
        handed_over.send(None, club=club)
    club.save(update_fields=["is_closed", "has_weekly_league", "founder"])
    left.send(None, club=club, players=players, were_removed=were_removed)
    return True
