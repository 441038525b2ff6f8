"""Clubs, their members, and reports of their names."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from arena_site.accounts.models import Player, Report, one_open_report
from arena_site.common.language import arenas_language
from arena_site.common.tokens import TOKEN_LETTERS
from gladiators.rules.names import LONGEST_NAME


class ClubQuerySet(models.QuerySet["Club"]):
    def of(self, player: Player) -> Self:
        return self.filter(memberships__player=player).order_by("memberships__pk")

    def inviting(self, invitation: str) -> Self:
        return self.filter(invitation=invitation, is_closed=False)


class Club(models.Model):
    """A group of friends. A closed club has no members, and its row stays for the sake of its contests."""

    name = models.CharField(max_length=LONGEST_NAME)
    founder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", help_text="Or whoever has taken over from them."
    )
    invitation = models.CharField(max_length=TOKEN_LETTERS, unique=True)
    form_token = models.UUIDField(null=True, unique=True, help_text="Makes a form that is sent twice found one club.")
    language = models.CharField(max_length=15, db_default="en", default=arenas_language, help_text="Its webhook's.")
    is_closed = models.BooleanField(default=False)
    has_weekly_league = models.BooleanField(default=False)
    next_league_at = models.DateTimeField(default=timezone.now)
    leagues_opened = models.IntegerField(default=0)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])

    @property
    def invitation_path(self) -> str:
        return reverse("invitation", args=[self.invitation])


class Membership(models.Model):
    """The lowest id in a club is its longest-standing member's."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]


class ClubReport(Report):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+")

    class Meta:
        constraints = [one_open_report("club", "one_open_club_report")]
