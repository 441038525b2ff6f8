"""Keeps someone at a player's open browser from locking them out.

Some providers let a browser through without asking who is at it. Whatever is done on such proof is shown in each of
the player's sessions for a week, and can be undone there. Through that week, even once it is undone, no older link
can be removed and whatever else is added is treated alike, since its proof may rest on what was added first.
"""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset
from django.db import transaction
from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from arena_site.accounts.models import TIME_TO_OBJECT, Player, RecentChange
from arena_site.accounts.providers.linked_accounts import LinkRefused, linked_providers

Kind = RecentChange.Kind


@transaction.atomic
def record_if_doubtful(player: Player, kind: Kind, is_proof_weak: bool, **subject: Any) -> RecentChange | None:
    """Records a change that a stranger could have made, and otherwise returns None.

    A repeat keeps the date of the first.
    """
    Player.objects.lock_for_update(player.pk)
    if not (is_proof_weak or Player.objects.get(pk=player.pk).guarded_until):
        return None
    earlier = {"earlier_email": _own_email(player) if kind == Kind.EMAIL else ""}
    change, is_new = player.recent_changes.standing().get_or_create(earlier, player=player, kind=kind, **subject)
    if is_new:
        Player.objects.filter(pk=player.pk).update(changed_at=change.made_at)
    return change


@receiver(password_reset)
def record_a_reset(user: Player, **kwargs: object) -> None:
    record_if_doubtful(user, Kind.PASSWORD, is_proof_weak=False)


@transaction.atomic
def undo(player: Player, change_id: int) -> None:
    """Undoes a change and ends all the player's sessions.

    It asks for no proof, since the owner would not know a stranger's password.
    """
    Player.objects.lock_for_update(player.pk)
    change = player.recent_changes.standing().filter(pk=change_id).first()
    if change is None:
        raise LinkRefused(_("That has been undone already, or is more than a week old."))
    change.delete()
    player.refresh_from_db()
    if change.kind == Kind.PASSWORD:
        player.set_unusable_password()
    elif change.email_address:
        change.email_address.remove()
        _put_back(player, change.earlier_email)
    elif change.link:
        change.link.delete()
    if not (player.has_usable_password() or linked_providers(player) or change.kind in (Kind.EMAIL, Kind.DELETION)):
        raise LinkRefused(_("That is your last way to sign in, so it stays."))
    Player.objects.filter(pk=player.pk).update(password=player.password, session_epoch=F("session_epoch") + 1)
    player.refresh_from_db()


def forget_old_changes() -> None:
    old = RecentChange.objects.filter(made_at__lte=timezone.now() - TIME_TO_OBJECT).exclude(kind=Kind.DELETION)
    if old.exists():
        old.delete()


def _own_email(player: Player) -> str:
    """The confirmed address that they had before this week's changes."""
    confirmed = EmailAddress.objects.filter(user=player, verified=True).first()
    added = confirmed and player.recent_changes.standing().filter(email_address=confirmed).first()
    return str(added.earlier_email if added else confirmed.email if confirmed else "")


def _put_back(player: Player, email: str) -> None:
    if email and not EmailAddress.objects.filter(Q(user=player) | Q(email=email), verified=True).exists():
        EmailAddress.objects.update_or_create({"verified": True}, user=player, email=email)[0].set_as_primary()
