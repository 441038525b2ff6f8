"""Closing an account, by a ban or for good. It reaches into every app that holds something of a player's."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from arena_site.accounts.models import TIME_TO_OBJECT, Arrival, Player, PlayerReport, RecentChange
from arena_site.clubs.membership import leave_all
from arena_site.clubs.models import ClubReport
from arena_site.contests.services import player_data
from arena_site.fight_night import player_data as fight_night
from arena_site.gauntlet import player_data as gauntlet
from arena_site.hourly.models import Arena, Standing
from arena_site.hourly.order_services import withdraw_stable
from arena_site.laurels.models import Laurel
from arena_site.news import player_data as news
from gladiators.models import Gladiator, NameReport, Stage


def close_account(player: Player) -> None:
    """Does what a ban and an erasure share. Call it inside their transaction: it takes locks in the usual order."""
    Player.objects.hold(player.pk)
    leave_all(player)
    player_data.take_back_all(player)
    gauntlet.take_back_all(player)
    news.close_outlets(player)
    withdraw_stable(player)
    fight_night.take_back_all(player)


@transaction.atomic
def ban(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(is_active=False, session_epoch=F("session_epoch") + 1)
    close_account(player)


@transaction.atomic
def erase(player: Player) -> None:
    """Deletes a player's data.

    The row stays, with nothing of the person in it, so that history still knows who shared an owner.
    """
    Player.objects.hold(player.pk)
    Standing.objects.rename_player(player.pk, "")  # before a withdrawal makes a new edition
    # This comes before the rename, whose row lock would block transactions that this call may wait for.
    close_account(player)
    player_data.forget(player)
    news.forget(Player.objects.filter(pk=player.pk))
    player.username = f"former player {player.pk}"  # the spaces keep anyone from taking it first
    player.email, player.language, player.last_login, player.looked_at = "", "", None, None
    player.has_left, player.is_active, player.is_staff, player.is_superuser = True, False, False, False
    player.set_unusable_password()
    player.save()
    Gladiator.objects.filter(owner=player, stage=Stage.DRAFT).delete()
    player.gladiators.update(motto="")
    Arrival.objects.filter(player=player).update(player=None)
    for ways_in in EmailAddress, SocialAccount:
        ways_in.objects.filter(user=player).delete()
    player.former_names.update(name_key=None)  # its digest goes on keeping the name from others
    for own in player.recent_changes, player.solutions, player.laurels:
        own.all().delete()
    for reports in NameReport, ClubReport:
        reports.objects.filter(reporter=player).delete()
    PlayerReport.objects.filter(Q(reporter=player) | Q(player=player)).delete()
    logged = LogEntry.objects.filter(content_type__model__in=("player", "queueshare"), object_id=str(player.pk))
    logged.update(object_repr=player.username)
    Arena.new_edition()


def carry_out_deletions() -> None:
    """Deletes the accounts whose owners have had their week to object."""
    due = RecentChange.objects.filter(kind=RecentChange.Kind.DELETION, made_at__lte=timezone.now() - TIME_TO_OBJECT)
    for change in due.all():
        with transaction.atomic():
            player = Player.objects.hold(change.player_id)[change.player_id]
            if due.filter(pk=change.pk).exists():
                erase(player)


def forget_those_who_left() -> None:
    """A tick that was at work during an erasure may have written laurels and news for the player afterwards.

    Holding the players instead would take locks out of their order, and so could deadlock.
    """
    gone = Player.objects.filter(has_left=True)
    news.forget(gone)
    if (laurels := Laurel.objects.filter(player__in=gone)).exists():
        laurels.delete()
