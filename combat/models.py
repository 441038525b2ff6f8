"""The stored history: hours, gladiators' records, battles, and each gladiator's side of them."""

from dataclasses import fields
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from arena_site.common import clock
from combat.rules.analysis import UPSET_CHANCE, is_upset
from combat.rules.career import Career, When, month_of
from combat.rules.class_names import name_of_class
from combat.rules.events import BattleReport, Outcome
from combat.rules.log_format import decode_log
from combat.rules.meetings import Kind
from combat.rules.nights import Nights
from combat.rules.plans import Plan, Plans
from combat.rules.versions import Rules, rules_numbered
from combat.transcript import Transcript
from gladiators.models import Gladiator

CAREER_FIELDS = tuple(field.name for field in fields(Career))
# SQLite uses a partial index only for a query that repeats one of its terms, so this uses OR and not IN.
_BOUTS = models.Q(kind=Kind.TITLE.value) | models.Q(kind=Kind.DISPUTE.value)


class HourQuerySet(models.QuerySet["Hour"]):
    def nights(self) -> Self:
        """Returns the fight nights that are over."""
        return self.filter(fight_night=True, finished=True)


class Hour(models.Model):
    """One run of the arena, and all that is needed to go on with it after an interruption."""

    number = models.BigIntegerField(primary_key=True)
    starts_at = models.DateTimeField(unique=True)
    seconds = models.IntegerField()
    elapsed = models.BigIntegerField(help_text="Game hours since the first, missed ones included.")
    rules_version = models.SmallIntegerField()
    rules_changed_at = models.DateTimeField(
        null=True, help_text="When the arena last went from one version to another."
    )
    battles_per_hour = models.SmallIntegerField(default=100, db_default=100, help_text="The limit that it ran under.")
    house_plays = models.BooleanField()
    fight_night = models.BooleanField(default=False, db_default=False)
    replays = models.JSONField(null=True, help_text="The ids of earlier battles that fill a short fight night's show.")
    night_setting = models.SmallIntegerField(null=True, help_text="The hour of the day for fight nights, as it ran.")
    secret = models.CharField(max_length=64, help_text="Every seed of the hour comes from this.")
    steps = models.IntegerField(
        default=0, help_text="Steps committed: the orders, each battle or dismissal, the close."
    )
    place = models.IntegerField(default=0, help_text="Where the card goes on from.")
    battle_count = models.SmallIntegerField(default=0)
    failures = models.SmallIntegerField(default=0)
    opened = models.BooleanField(default=False, help_text="Whether its orders have taken effect.")
    finished = models.BooleanField(default=False)
    cut_short = models.BooleanField(default=False)
    # These three hold the terms that the hour's last step assumed for the next hour. If they are null, it assumed this
    # hour's own terms.
    next_rules_version = models.SmallIntegerField(null=True)
    next_battles_per_hour = models.SmallIntegerField(null=True)
    next_night_setting = models.SmallIntegerField(null=True)
    is_redated = models.BooleanField(
        default=False, db_default=False, help_text="It ran by a clock that was ahead, which `elapsed` still goes by."
    )

    objects = HourQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["number"], condition=models.Q(fight_night=True), name="hour_nights")]

    def __str__(self) -> str:
        return _("Hour %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("hour", args=[self.number])

    @property
    def when(self) -> When:
        return When(self.elapsed, month_of(self.starts_at), self.fight_night)

    @property
    def rules(self) -> Rules:
        return rules_numbered(self.rules_version)

    def is_due_a_fight_night(self, last: "Hour | None") -> bool:
        """Returns what `fight_night` should be, by this hour's terms and the hour that ran before it."""
        if not self.rules.fight_nights or self.night_setting is None:
            return False
        nights = Nights(self.night_setting, timedelta(seconds=self.seconds))
        return nights.next_held(self.starts_at, last.starts_at if last else None) == self.starts_at

    def rules_changed_by(self, start: datetime, version: int) -> datetime | None:
        """The `rules_changed_at` of the hour that follows this one."""
        return self.rules_changed_at if version == self.rules_version else start

    def elapsed_at(self, start: datetime, seconds: int | None = None) -> int:
        """The `elapsed` of a later hour. Counting on from this one lets the length of an hour be changed."""
        length = seconds or clock.hour_length().total_seconds()
        return self.elapsed + max(round((start - self.starts_at).total_seconds() / length), 1)


class RecordQuerySet(models.QuerySet["Record"]):
    def in_arena(self) -> Self:
        return self.filter(withdrawn_in=None)


class Record(models.Model):
    """A gladiator's results. The row exists from the hour that it enters, and only the hour writes it."""

    gladiator = models.OneToOneField(Gladiator, models.PROTECT, primary_key=True, related_name="record")
    entry = models.BigIntegerField(unique=True, help_text="Its place in the order of entry.")
    entered_in = models.ForeignKey(Hour, models.PROTECT, related_name="+", db_index=False)
    withdrawn_in = models.ForeignKey(Hour, models.PROTECT, null=True, related_name="+")
    takes_title_shots = models.BooleanField(default=True)
    wins = models.IntegerField()
    losses = models.IntegerField()
    draws = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    last_battle_hour = models.BigIntegerField(null=True)
    streak = models.IntegerField()
    best_streak = models.IntegerField()
    opening_wins = models.SmallIntegerField()
    month = models.IntegerField()
    month_wins = models.IntegerField()
    month_losses = models.IntegerField()
    month_draws = models.IntegerField()
    recent_fights = models.BigIntegerField(default=0, db_default=0)
    prey = models.JSONField(null=True, help_text="For a hunter, the ids of the gladiators that it was built to beat.")

    objects = RecordQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["-best_streak", "entry"], name="record_streaks"),
            models.Index(fields=["entered_in"], condition=models.Q(prey__isnull=False), name="record_hunters"),
        ]

    @property
    def career(self) -> Career:
        return Career(*(getattr(self, name) for name in CAREER_FIELDS))

    @staticmethod
    def fields_for(career: Career) -> dict[str, Any]:
        return {name: getattr(career, name) for name in CAREER_FIELDS}

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_in_id is not None


class BattleQuerySet(models.QuerySet["Battle"]):
    def for_listing(self) -> Self:
        return self.select_related("first__owner", "second__owner").defer(
            "log", "first__build_data", "second__build_data"
        )

    def title_fights(self) -> Self:
        """Returns title fights oldest first, loading no more than who fought for what, and who won."""
        wanted = "hour", "weight_class", "outcome", "first__owner__has_left", "second__owner__has_left"
        return self.filter(kind=Kind.TITLE).select_related("first__owner", "second__owner").only(*wanted).order_by("pk")


class Battle(models.Model):
    hour = models.ForeignKey(Hour, models.PROTECT, related_name="battles", db_index=False)
    slot = models.SmallIntegerField()
    kind = models.CharField(max_length=8)
    weight_class = models.CharField(max_length=9, blank=True)
    first = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    second = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    first_luck = models.SmallIntegerField()
    second_luck = models.SmallIntegerField()
    seed = models.BigIntegerField()
    rules_version = models.SmallIntegerField()
    outcome = models.CharField(max_length=15)
    rounds = models.SmallIntegerField()
    first_health = models.SmallIntegerField()
    second_health = models.SmallIntegerField()
    first_chance = models.FloatField()
    second_chance = models.FloatField()
    winner_chance = models.FloatField(null=True, help_text="Beforehand. A draw has none.")
    log = models.BinaryField()
    plans = models.JSONField(null=True, help_text="For each fighter, its strike, its guard and which were sealed.")

    objects = BattleQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hour", "slot"], name="one_battle_a_slot")]
        indexes = [
            models.Index(fields=["kind", "id"], name="battle_kinds"),
            models.Index(fields=["first", "kind", "id"], name="battle_first_bouts", condition=_BOUTS),
            models.Index(fields=["second", "kind", "id"], name="battle_second_bouts", condition=_BOUTS),
            models.Index(
                fields=["winner_chance", "id"],
                name="battle_upsets",
                condition=models.Q(winner_chance__lt=UPSET_CHANCE),
            ),
        ]

    def __str__(self) -> str:
        return f"Battle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("battle", args=[self.pk])

    @property
    def kind_label(self) -> str:
        if not self.weight_class:
            return _("Arena fight")
        label = _("%(class)s title fight") if self.kind == Kind.TITLE else _("%(class)s dispute")
        return label % {"class": name_of_class(self.weight_class)}

    @property
    def luck(self) -> tuple[int, int]:
        return self.first_luck, self.second_luck

    @property
    def has_championship_rounds(self) -> bool:
        return rules_numbered(self.rules_version).has_championship_rounds(Kind(self.kind))

    @property
    def played_plans(self) -> Plans | None:
        return (Plan.from_data(self.plans[0]), Plan.from_data(self.plans[1])) if self.plans else None

    @property
    def winner(self) -> Gladiator | None:
        side = Outcome(self.outcome).winner
        return None if side is None else (self.first, self.second)[side]

    @property
    def is_upset(self) -> bool:
        return self.winner_chance is not None and is_upset(self.winner_chance)

    def transcript(self) -> Transcript:
        health, bout = (self.first_health, self.second_health), self.has_championship_rounds
        report = BattleReport(Outcome(self.outcome), health, decode_log(bytes(self.log), bout=bout))
        builds = self.first.build, self.second.build
        return Transcript(builds, self.luck, self.seed, report, self.rules_version, bout=bout, plans=self.played_plans)


class Appearance(models.Model):
    """One gladiator's side of one battle. Meetings are counted from these."""

    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="appearances", db_index=False)
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    opponent = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    result = models.CharField(max_length=4)
    rating_before = models.FloatField()
    rating = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["gladiator", "battle"], name="one_appearance_a_battle")]
        # A long career is spread over the whole table, so it is counted and filtered from these indexes alone.
        indexes = [
            models.Index(fields=["gladiator", "opponent", "result", "battle"], name="appearance_meetings"),
            models.Index(fields=["gladiator", "result", "battle"], name="appearance_results"),
        ]

    @property
    def rating_change(self) -> float:
        return self.rating - self.rating_before
