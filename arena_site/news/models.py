"""Items of news, and the outlets and deliveries that take them outside the site."""

from collections.abc import Mapping
from datetime import datetime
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
from django.utils.translation import gettext_lazy

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from arena_site.common.language import known_language
from arena_site.contests.models import Contest, Entry
from gladiators.models import Gladiator


class Topic(StrEnum):
    """What an item tells. A milestone's item has the milestone's kind as its topic."""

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
    MONTH = "month"
    PODIUM = "podium"
    PICKS = "picks"
    GHOSTS = "ghosts"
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


CONTEST_RESULTS = {Topic.WON, Topic.PLACED}

PUSHED = {
    Topic.CHALLENGED: gettext_lazy("Someone challenges you"),
    Topic.DUEL_FOUGHT: gettext_lazy("Your challenge is answered"),
    Topic.FIGHT_SOON: gettext_lazy("Your title fight is an hour away"),
    Topic.CARD_READY: gettext_lazy("Fight night is ready to watch"),
    Topic.LAST_CALL: gettext_lazy("A club's contest is about to close without you"),
}
"""A device is told only of these topics."""


# SQLite uses a partial index only for a query that repeats one of its terms, so these use OR and not IN.
_TO_COME = reduce(
    or_, (models.Q(topic=each.value) for each in (Topic.BILLED, Topic.ON_THE_BILL, Topic.OFFERED, Topic.NIGHTS_BILL))
)
_REMINDERS = reduce(or_, (models.Q(topic=each.value) for each in (Topic.FIGHT_SOON, Topic.CARD_READY, Topic.LAST_CALL)))


class ItemQuerySet(models.QuerySet["Item"]):
    def of_things_to_come(self) -> Self:
        return self.filter(_TO_COME)

    def coming_title_fights(self) -> Self:
        """Selects the announcements that still stand. One that is overtaken has no player."""
        return self.of_things_to_come().filter(topic__in=(Topic.BILLED, Topic.ON_THE_BILL), player__isnull=False)

    def reminders(self) -> Self:
        """Reminders go to their `actor`'s devices. They have no `player`, so they are in nobody's news."""
        return self.filter(_REMINDERS)

    def to_tell(self, reader_id: int | None = None) -> Self:
        """Loads all that the items' sentences name. Pass the reader for a club's items."""
        unwatched = Entry.objects.unwatched_by(reader_id or models.OuterRef("player"))
        rows = self.select_related("gladiator", "hunter", "actor", "contest__host", "contest__opponent", "about_club")
        rows = rows.defer("gladiator__build_data", "hunter__build_data")
        rows = rows.annotate(is_unwatched=models.Exists(unwatched.filter(contest=models.OuterRef("contest"))))
        return rows.exclude(topic=Topic.LAUREL, is_unwatched=True) if reader_id else rows


class Item(models.Model):
    """One thing that happened, for one player or one club. It holds no names, so it follows a rename.

    Its `params` may hold `starts_at` for a coming fight, `hour` for a past fight night, `rank`, `month`, `laurel`,
    `reason`, `renamed`, `had_webhook`, a hunted gladiator's `chance`, the `wins` and `losses` in a class, the `points`
    of picks, or a club's best `players` with theirs. Where the rules have plans, a coming fight has its `opponents`.
    News of ghosts has the `gauntlet`, and their `fights` and `wins` in it.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    topic = models.CharField(max_length=11)
    at = models.DateTimeField(default=timezone.now)
    is_big = models.BooleanField(default=False)
    was_read = models.BooleanField(default=False, help_text="Its player had read it before news was stored as items.")
    fold = models.CharField(max_length=80, help_text="Items that share it are shown as one.")

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    gladiator = models.ForeignKey(Gladiator, models.CASCADE, null=True, related_name="+")
    hunter = models.ForeignKey(Gladiator, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    contest = models.ForeignKey(Contest, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    about_club = models.ForeignKey(Club, models.DO_NOTHING, null=True, related_name="+", db_index=False)
    battle = models.BigIntegerField(null=True)
    weight_class = models.CharField(max_length=9, blank=True)
    params = models.JSONField(default=dict, help_text="Whatever else its topic needs, such as a rank or a reason.")
    bouts = models.JSONField(null=True, help_text="For a fight night: each one's class, kind and fighters' ids.")

    objects = ItemQuerySet.as_manager()
    fighters: Mapping[int, Gladiator] = MappingProxyType({})
    """These are the gladiators in its bouts, by id, once `timeline` has loaded them."""
    players: Mapping[int, Player] = MappingProxyType({})
    """These are the players in its `params`, by id, once `timeline` has loaded them."""
    is_unwatched = False
    """This says whether its reader has matches to watch in its contest, once `to_tell` has loaded it."""

    class Meta:
        indexes = [
            models.Index(fields=["player", "id", "was_read", "is_big", "fold"], name="item_player"),
            models.Index(fields=["player", "fold", "id", "was_read"], name="item_repeats"),
            models.Index(fields=["club", "id"], name="item_club"),
            models.Index(fields=["topic"], condition=_TO_COME, name="item_to_come"),
            models.Index(fields=["topic"], condition=_REMINDERS, name="item_reminders"),
        ]

    @property
    def starts_at(self) -> datetime:
        """Returns the time of the fight that it announces."""
        return datetime.fromisoformat(self.params["starts_at"])

    @property
    def is_held_back(self) -> bool:
        """A contest's result is held back until its reader has watched their own matches."""
        return self.is_unwatched and self.topic in CONTEST_RESULTS


class ToldHours(models.Model):
    """The last hour whose news has been written. It has one row."""

    through = models.BigIntegerField(default=0)


class Outlet(models.Model):
    """A feed, webhook, digest or device that gets a player's or a club's news. It exists only once asked for."""

    class Kind(models.TextChoices):
        FEED = "feed"
        HOOK = "hook"
        DIGEST = "digest"
        PUSH = "push"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    token = models.CharField(max_length=24, unique=True, help_text="Opens a feed, or stops a digest.")
    url = models.CharField(max_length=300, blank=True, help_text="A webhook's URL.")
    site = models.CharField(max_length=300, help_text="Where its links lead, if ARENA_URL does not say.")
    is_on = models.BooleanField(default=True)
    not_before = models.DateTimeField(default=timezone.now, help_text="A sender has it, or it has been told to wait.")
    next_batch_at = models.DateTimeField(default=timezone.now, help_text="Only what is urgent goes before this.")
    waits_since = models.DateTimeField(default=timezone.now, help_text="In the future only if the clock was set back.")
    id_base = models.CharField(max_length=300, blank=True, help_text="A feed's ids begin so, wherever the site moves.")
    failures = models.SmallIntegerField(default=0, help_text="How many tries in a row have failed.")
    after_battle = models.BigIntegerField(default=0, help_text="The last battle that a digest has counted.")
    last_result = models.CharField(max_length=200, blank=True, help_text="A code, or an earlier release's sentence.")
    last_status = models.SmallIntegerField(null=True, help_text="The HTTP or SMTP status that came with it.")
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
    def origin(self) -> str:
        """Returns a webhook's scheme and host. The rest of its URL is a password, and is never shown again."""
        return "/".join(self.url.split("/")[:3])

    @property
    def language(self) -> str:
        """It is that of its club or its player, or the arena's if the player has none."""
        reader = self.club or self.player
        return known_language(reader.language if reader else "") or settings.ARENA_LANGUAGE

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
    sent_on = models.DateField(null=True, help_text="The date of its last message, in its own time zone.")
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
