"""Players, and what is kept to protect and to moderate their accounts."""

from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from arena_site.accounts.spelling import check_spelling, name_key, skeleton
from arena_site.common.text import clipped, searchable

TIME_TO_OBJECT = timedelta(days=7)
"""How long the owner of an account has to undo a `RecentChange`."""


class AccountClosed(Exception):
    """The account was deleted or banned after the request had begun."""


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def hold(self, *player_ids: int) -> "dict[int, Player]":
        """Locks these players until the transaction ends, and returns them as they now are."""
        held = self.select_for_update(no_key=True).filter(pk__in=player_ids).order_by("pk")
        return {player.pk: player for player in held}

    def lock_for_update(self, player_id: int) -> None:
        """Locks a player before they store anything, and raises AccountClosed if they have gone.

        Otherwise two requests could each take the last free place, or outlast an erasure.
        """
        if not self.hold(player_id)[player_id].is_active:
            raise AccountClosed


class Player(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField("name", max_length=30, unique=True, validators=[check_spelling])
    name_key = models.CharField(max_length=600, unique=True, editable=False)
    has_left = models.BooleanField(default=False, editable=False)
    # How far the player has read their gladiators' story.
    seen_battle = models.BigIntegerField(default=0, editable=False)
    seen_milestone = models.BigIntegerField(default=0, editable=False)
    name_skeleton = models.TextField(db_default="", db_index=True, editable=False)
    search_name = models.TextField(db_default="", db_index=True, editable=False)
    session_epoch = models.IntegerField(db_default=0, default=0, editable=False, help_text="Raising it signs them out.")
    # Where in the news they have read to, where the part that was last unread began, and when they last looked.
    seen_item = models.BigIntegerField(db_default=0, default=0, editable=False)
    story_after_item = models.BigIntegerField(db_default=0, default=0, editable=False)
    story_after_battle = models.BigIntegerField(db_default=0, default=0, editable=False)
    looked_at = models.DateTimeField(null=True, editable=False)
    # When a fight night began whose results their story has left out, and where they had read to before that.
    story_held_since = models.DateTimeField(null=True, editable=False)
    held_after_item = models.BigIntegerField(db_default=0, default=0, editable=False)
    held_after_battle = models.BigIntegerField(db_default=0, default=0, editable=False)
    language = models.CharField(
        max_length=15,
        blank=True,
        db_default="",
        default="",
        editable=False,
        help_text="If empty, their browser decides.",
    )
    hides_nights = models.BooleanField(db_default=True, default=True, editable=False)
    watched_night = models.BigIntegerField(db_default=0, default=0, editable=False)
    watched_slots = models.IntegerField(
        db_default=0, default=0, editable=False, help_text="A bit for each slot of that night that they have watched."
    )
    changed_at = models.DateTimeField(
        null=True, editable=False, help_text="Of the latest recent change, undone or not."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.name_skeleton = name_key(self.username), skeleton(self.username)
        self.search_name = "" if self.has_left else searchable(self.username)
        if "username" in (saved := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*saved, "name_key", "name_skeleton", "search_name"}
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return super().normalize_username(clipped(username) if isinstance(username, str) else username)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        usual: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        if not self.session_epoch:
            return usual
        return salted_hmac(
            "arena.session_epoch", f"{usual} {self.session_epoch}", secret, algorithm="sha256"
        ).hexdigest()

    @property
    def is_last_operator(self) -> bool:
        return self.is_staff and not Player.objects.filter(is_staff=True, is_active=True).exclude(pk=self.pk).exists()

    @property
    def guarded_until(self) -> datetime | None:
        """When the week after the last `RecentChange` ends, or None if it has."""
        until = self.changed_at and self.changed_at + TIME_TO_OBJECT
        return until if until and until > timezone.now() else None

    @cached_property
    def changes_to_show(self) -> "list[RecentChange]":
        changes = self.recent_changes.standing().select_related("email_address", "link")
        return list(changes) if self.guarded_until else []

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class Arrival(models.Model):
    """The IP address that an account was made from, hashed.

    It outlasts the account, or deleting one would make room for another.
    """

    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="arrival")
    address_hash = models.CharField(max_length=16, db_index=True, help_text="Keyed, so it cannot be turned back.")
    at = models.DateTimeField(default=timezone.now, db_index=True)


class FormerName(models.Model):
    """A name that an operator took away. Nobody else may have it, or one that looks like it.

    Whoever signs in with it, and the right password, is told the new one.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name_key = models.CharField(  # noqa: DJ001 - it is unique, so many cannot be empty
        max_length=600, unique=True, null=True, help_text="It is erased with the account."
    )
    digest = models.CharField(max_length=64, db_index=True, default="", help_text="Of how the name looks.")


class RecentChangeQuerySet(models.QuerySet["RecentChange"]):
    def standing(self) -> "RecentChangeQuerySet":
        return self.filter(made_at__gt=timezone.now() - TIME_TO_OBJECT).order_by("pk")


class RecentChange(models.Model):
    """A change to an account that anyone at its owner's open browser could have made."""

    class Kind(models.TextChoices):
        PASSWORD = "password"
        EMAIL = "email"
        LINK = "link"
        DELETION = "deletion"

    player = models.ForeignKey(Player, models.CASCADE, related_name="recent_changes")
    kind = models.CharField(max_length=8, choices=Kind)
    email_address = models.ForeignKey("account.EmailAddress", models.CASCADE, null=True, related_name="+")
    earlier_email = models.EmailField(blank=True, help_text="The confirmed one that the new address replaces.")
    link = models.ForeignKey("socialaccount.SocialAccount", models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    objects = RecentChangeQuerySet.as_manager()

    @property
    def final_at(self) -> datetime:
        return self.made_at + TIME_TO_OBJECT

    @property
    def provider_name(self) -> str:
        return settings.ARENA_PROVIDERS.get(self.link.provider, self.link.provider) if self.link else ""


class Report(models.Model):
    """A player's complaint to the operator. Each kind adds what it is about."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    made_at = models.DateTimeField(auto_now_add=True)
    reviewed = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Report {self.pk}"


def one_open_report(subject: str, name: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=[subject, "reporter"], condition=models.Q(reviewed=False), name=name)


class PlayerReport(Report):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [one_open_report("player", "one_open_player_report")]


class QueueShare(Player):
    """Gives the admin a second list of players."""

    class Meta:
        proxy = True
        verbose_name_plural = "shares of the queue"


class BlockedWord(models.Model):
    word = models.CharField(max_length=40, unique=True)
    anywhere = models.BooleanField(default=False, help_text="Block it inside longer words too.")

    def __str__(self) -> str:
        return self.word
