from collections.abc import Mapping
from enum import StrEnum
from functools import reduce
from hashlib import sha256
from operator import or_
from types import MappingProxyType
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from arena_site.clubs.models import Club
from arena_site.contests.models import Contest, Entry
from gladiators.models import Gladiator


class Topic(StrEnum):
    """What an item tells. A milestone's item has its turn for a topic."""

    SHOT_LOST = "shot_lost"
    SHOT_DRAWN = "shot_drawn"
    BILLED = "billed"
    ON_THE_BILL = "on_the_bill"
    OFFERED = "offered"
    NIGHTS_BILL = "nights_bill"
    NIGHT_OVER = "night_over"
    STAYS = "stays"
    WITHDREW = "withdrew"
    REMOVED = "removed"
    TURNED_DOWN = "turned_down"
    HUNTED = "hunted"
    RENAMED = "renamed"
    CHALLENGED = "challenged"
    DUEL_FOUGHT = "duel_fought"
    DECLINED = "declined"
    LAPSED = "lapsed"
    OPENED = "opened"
    CALLED_OFF = "called_off"
    WON = "won"
    PLACED = "placed"
    HOSTED = "hosted"
    HANDED_BACK = "handed_back"
    SEASON = "season"
    JOINED = "joined"
    LEFT = "left"
    TOOK_OVER = "took_over"
    HOOK_OFF = "hook_off"
    DIGEST_OFF = "digest_off"
    UNBANNED = "unbanned"
    LAUREL = "laurel"
    LAURELS = "laurels"
    FIGHT_SOON = "fight_soon"
    CARD_READY = "card_ready"
    LAST_CALL = "last_call"


PUSHED = {
    Topic.CHALLENGED: "Someone calls you out",
    Topic.DUEL_FOUGHT: "Your challenge is answered",
    Topic.FIGHT_SOON: "Your own title fight is an hour away",
    Topic.CARD_READY: "The night's card is ready to watch",
    Topic.LAST_CALL: "A club's contest is about to close without you",
}
"""All that a device is told of."""


# SQLite uses a partial index only for a query that repeats one of its terms, so this is no IN.
_TO_COME = reduce(
    or_, (models.Q(topic=each.value) for each in (Topic.BILLED, Topic.ON_THE_BILL, Topic.OFFERED, Topic.NIGHTS_BILL))
)
_REMINDERS = reduce(or_, (models.Q(topic=each.value) for each in (Topic.FIGHT_SOON, Topic.CARD_READY, Topic.LAST_CALL)))


class ItemQuerySet(models.QuerySet["Item"]):
    def of_things_to_come(self) -> Self:
        return self.filter(_TO_COME)

    def billing(self) -> Self:
        """Of the title fights to come that still stand."""
        return self.of_things_to_come().filter(topic__in=(Topic.BILLED, Topic.ON_THE_BILL), player__isnull=False)

    def reminders(self) -> Self:
        """They go to their `actor`'s devices. With no `player`, they are in nobody's news."""
        return self.filter(_REMINDERS)

    def to_tell(self, reader_id: int | None = None) -> Self:
        """With all that its sentence names. Its reader is its player, unless it is a club's."""
        unwatched = Entry.objects.unwatched_by(reader_id or models.OuterRef("player"))
        rows = self.select_related("gladiator", "hunter", "actor", "contest__host", "contest__opponent", "about_club")
        rows = rows.defer("gladiator__build_data", "hunter__build_data")
        rows = rows.annotate(is_unwatched=models.Exists(unwatched.filter(contest=models.OuterRef("contest"))))
        return rows.exclude(topic=Topic.LAUREL, is_unwatched=True) if reader_id else rows


class Item(models.Model):
    """One thing that happened, for one player or one club. It holds no names, so it follows a rename."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    topic = models.CharField(max_length=11)
    at = models.DateTimeField(default=timezone.now)
    is_big = models.BooleanField(default=False)
    was_read = models.BooleanField(default=False, help_text="As part of the story that came before there were items.")
    fold = models.CharField(max_length=80, help_text="Items that share it are told as one.")

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    gladiator = models.ForeignKey(Gladiator, models.CASCADE, null=True, related_name="+")
    hunter = models.ForeignKey(Gladiator, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    contest = models.ForeignKey(Contest, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    about_club = models.ForeignKey(Club, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    battle = models.BigIntegerField(null=True)
    weight_class = models.CharField(max_length=9, blank=True)
    detail = models.CharField(max_length=40, blank=True, help_text="A rank, a month, an hour's start or a reason.")
    bouts = models.JSONField(null=True, help_text="For a fight night: each one's class, kind and fighters' ids.")

    objects = ItemQuerySet.as_manager()
    fighters: Mapping[int, Gladiator] = MappingProxyType({})
    """Those in its bouts, once `reading.timeline` has loaded them."""
    is_unwatched = False
    """Whether its reader has ties to watch in its contest, once `to_tell` has loaded it."""

    class Meta:
        indexes = [
            models.Index(fields=["player", "id", "was_read", "is_big", "fold"], name="item_player"),
            models.Index(fields=["player", "fold", "id", "was_read"], name="item_repeats"),
            models.Index(fields=["club", "id"], name="item_club"),
            models.Index(fields=["topic"], condition=_TO_COME, name="item_to_come"),
            models.Index(fields=["topic"], condition=_REMINDERS, name="item_reminders"),
        ]


class ToldHours(models.Model):
    """The last hour whose news has been written. It has one row."""

    through = models.BigIntegerField(default=0)


class Outlet(models.Model):
    """A way out of the site for a player's or a club's news. There is none until it is asked for."""

    class Kind(models.TextChoices):
        FEED = "feed"
        HOOK = "hook"
        DIGEST = "digest"
        PUSH = "push"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    token = models.CharField(max_length=24, unique=True, help_text="Opens a feed, or stops a digest.")
    url = models.CharField(max_length=300, blank=True, help_text="A hook's.")
    site = models.CharField(max_length=300, help_text="Where its links lead, if ARENA_URL does not say.")
    is_on = models.BooleanField(default=True)
    not_before = models.DateTimeField(default=timezone.now, help_text="A sender has it, or it has been told to wait.")
    next_batch_at = models.DateTimeField(default=timezone.now, help_text="Only what is urgent goes before this.")
    waits_since = models.DateTimeField(default=timezone.now, help_text="It is ahead of us if the clock was set back.")
    id_base = models.CharField(max_length=300, blank=True, help_text="A feed's ids begin so, wherever the site moves.")
    failures = models.SmallIntegerField(default=0, help_text="In a row.")
    after_battle = models.BigIntegerField(default=0, help_text="The last that a digest has counted.")
    last_result = models.CharField(max_length=200, blank=True)
    last_tried_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["player"], name="outlet_player")]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind"], condition=~models.Q(kind="push"), name="one_outlet_a_player"
            ),
            models.UniqueConstraint(fields=["club", "kind"], name="one_outlet_a_club"),
        ]

    @property
    def service_address(self) -> str:
        """A hook's scheme and host. The rest of its address is a password, and is never shown again."""
        return "/".join(self.url.split("/")[:3])

    def link(self, path: str) -> str:
        return (settings.ARENA_URL or self.site) + path


class Device(models.Model):
    """A browser's subscription to push messages."""

    outlet = models.OneToOneField(Outlet, models.CASCADE, primary_key=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100, help_text="With `auth`, it encrypts what the device is sent.")
    auth = models.CharField(max_length=30)
    server_key = models.CharField(max_length=100, help_text="The public half of the only key that may sign for it.")
    time_zone = models.CharField(max_length=64)
    sent_on = models.DateField(null=True, help_text="By its own calendar.")
    sent_that_day = models.SmallIntegerField(default=0)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class DeviceSession(models.Model):
    """The session that subscribed a device. It is a table of its own, so that a backup can leave its keys out."""

    device = models.OneToOneField(Device, models.CASCADE, primary_key=True, related_name="session")
    session_key = models.CharField(max_length=40, db_index=True)


class GoneEndpoint(models.Model):
    """An endpoint that its push service no longer knows. The browser may still hold it, and offer it again."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    @staticmethod
    def digest_of(endpoint: str) -> str:
        return sha256(endpoint.encode()).hexdigest()


class Muted(models.Model):
    """A topic that a player wants pushed to none of their devices."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    topic = models.CharField(max_length=11)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="muted_once")]


class Delivery(models.Model):
    """An item that is still to go out by one outlet. With no item, it is a test."""

    # With a constraint, removing an outlet would fail whoever was writing news for it. The sender drops the orphans.
    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="deliveries", db_index=False, db_constraint=False)
    item = models.ForeignKey(Item, models.CASCADE, null=True, related_name="deliveries")
    is_urgent = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["outlet", "item"], name="one_delivery_an_item")]
