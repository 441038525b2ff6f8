"""Erasing an account. It reaches into every app that holds something of a player's, so it lives above them all."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from arena_site.accounts.models import Arrival, Player, PlayerReport
from arena_site.clubs.membership import leave_all
from arena_site.clubs.models import ClubReport
from arena_site.contests import leaving
from arena_site.hourly.models import Arena, Standing
from arena_site.hourly.ordering import withdraw_stable
from arena_site.news import leaving as news
from gladiators.models import Gladiator, NameReport, Stage


@transaction.atomic
def erase(player: Player) -> None:
    """The row stays, with nothing of the person in it, so that history still knows who shared an owner."""
    Player.objects.hold(player.pk)
    # These go first, since a new name locks the row against those whom they may wait for.
    leave_all(player)
    leaving.forget(player)
    news.forget(player)
    player.username = f"former player {player.pk}"  # the spaces keep anyone from taking it first
    player.email, player.last_login, player.looked_at = "", None, None
    player.has_left, player.is_active, player.is_staff, player.is_superuser = True, False, False, False
    player.set_unusable_password()
    player.save()
    Standing.objects.rename_player(player.pk, "")  # before a withdrawal makes a new edition
    withdraw_stable(player)
    Gladiator.objects.filter(owner=player, stage=Stage.DRAFT).delete()
    player.gladiators.update(motto="")
    Arrival.objects.filter(player=player).update(player=None)
    EmailAddress.objects.filter(user=player).delete()
    player.former_names.all().delete()
    for reports in NameReport, ClubReport:
        reports.objects.filter(reporter=player).delete()
    PlayerReport.objects.filter(Q(reporter=player) | Q(player=player)).delete()
    logged = LogEntry.objects.filter(content_type__model__in=("player", "queueshare"), object_id=str(player.pk))
    logged.update(object_repr=player.username)
    Arena.new_edition()
