"""The arena's switches, players' orders and plans, the scoreboards, and the milestones of players' gladiators."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from arena_site.hourly.rules.forecast import BOUTS, HELD, Next
from arena_site.hourly.rules.orders import Instruction, Refusal
from arena_site.hourly.standing_queries import StandingQuerySet
from combat.models import Battle, Hour
from combat.rules.career import first_day_of
from combat.rules.plans import Choice
from gladiators.models import Gladiator, Stage
from gladiators.rules.build import AttackType
from gladiators.tags import linked_name
from titles.rules.classes import WeightClass

LONGEST_LEAP = timedelta(days=180)
"""A longer gap between two hours is taken for a wrong clock. It is under a year, the commonest such error."""


class Arena(models.Model):
    """The arena's switches. It has one row."""

    paused = models.BooleanField(default=False, help_text="No new hour starts while this is on. Orders wait.")
    edition = models.BigIntegerField(default=0, editable=False, help_text="Cached pages last for one edition.")
    resumed_at = models.DateTimeField(null=True, editable=False, help_text="No hour is late until some time after.")
    last_night = models.JSONField(null=True, editable=False, help_text="What pages need to hide its results.")
    backup_fault = models.CharField(max_length=100, db_default="", default="", editable=False)
    backup_failed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name_plural = "arena"

    def __str__(self) -> str:
        return "The arena"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.paused and Arena.is_paused():
            self.resumed_at = timezone.now()
            if saved := kwargs.get("update_fields"):
                kwargs["update_fields"] = {*saved, "resumed_at"}
        super().save(*args, **kwargs)

    @classmethod
    def hold(cls) -> None:
        """Keeps a fight night from beginning until the transaction ends."""
        list(cls.objects.select_for_update().values_list("pk"))

    @classmethod
    def is_paused(cls) -> bool:
        return cls.objects.filter(paused=True).exists()

    @classmethod
    def backup_warning(cls) -> str:
        """Says that the last daily backup failed, in words that are safe for anyone to read. Otherwise it is empty."""
        fault = settings.ARENA_BACKUPS and cls.objects.values_list("backup_fault", flat=True).first()
        return f"The daily backup was not made. {fault}" if fault else ""

    @classmethod
    def is_too_long_after(cls, last: Hour) -> bool:
        """Whether the clock is too far past this hour to be believed, and the operator has not run `resume` since."""
        now = timezone.now()
        recent = now - LONGEST_LEAP, now
        return last.starts_at < recent[0] and not cls.objects.filter(resumed_at__range=recent).exists()

    @classmethod
    def resume(cls) -> None:
        """Ends a pause. It also counts as the operator's word that the clock is right."""
        cls.new_edition()
        cls.objects.update(paused=False, resumed_at=timezone.now())

    @classmethod
    def new_edition(cls) -> None:
        """Invalidates cached pages. Call it whenever something changes that visitors can see.

        In a transaction, change any scoreboard first. The end of an hour does, and the other order could deadlock.
        """
        if not cls.objects.update(edition=models.F("edition") + 1):
            cls.objects.get_or_create(pk=1, defaults={"edition": 1})


class Giver(models.TextChoices):
    OWNER = "owner"
    OPERATOR = "operator"
    HOUSE = "house"


class OrderQuerySet(models.QuerySet["Order"]):
    def pending(self) -> Self:
        return self.filter(hour=None).order_by("pk")

    def for_owners_eyes(self) -> Self:
        """Selects pending orders, and refused entries whose gladiators are still drafts."""
        turned_down = models.Q(instruction=Instruction.ENTER, gladiator__stage=Stage.DRAFT)
        return self.filter(models.Q(hour=None) | turned_down).order_by("pk")

    def carried_out(self) -> Self:
        return self.filter(hour__isnull=False, refusal="").order_by("pk")


class Order(models.Model):
    """What an owner asks for. It is pending until an hour takes it up, and is deleted if it is canceled."""

    gladiator = models.ForeignKey(Gladiator, models.CASCADE, related_name="orders")
    instruction = models.CharField(max_length=13)
    giver = models.CharField(max_length=8, choices=Giver, default=Giver.OWNER)
    placed_at = models.DateTimeField()
    hour = models.ForeignKey(Hour, models.PROTECT, null=True, related_name="orders")
    refusal = models.CharField(max_length=20, blank=True)
    in_the_way = models.JSONField(null=True, help_text="The ids of the gladiators for whose sake it was refused.")
    for_heir = models.ForeignKey(
        Gladiator,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="A withdrawal that takes effect with this gladiator's entry, or not at all.",
    )

    objects = OrderQuerySet.as_manager()
    gladiators_in_the_way: Sequence[Gladiator] = ()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["gladiator", "instruction"], condition=models.Q(hour=None), name="one_such_order_pending"
            )
        ]

    def __str__(self) -> str:
        return f"Order {self.pk}"

    @property
    def refusal_message(self) -> str:
        return Refusal(self.refusal).message if self.refusal else ""

    @property
    def links_to_those_in_the_way(self) -> str:
        return mark_safe(get_text_list([linked_name(each) for each in self.gladiators_in_the_way], _("and")))


class SealedPlanQuerySet(models.QuerySet["SealedPlan"]):
    def unspent(self) -> Self:
        return self.filter(battle=None)

    def choices(self) -> dict[int, Choice]:
        return {plan.gladiator_id: plan.choice for plan in self}


class SealedPlan(models.Model):
    """What an owner has chosen for a gladiator's next title fight. It is theirs alone to see until it is spent."""

    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="+")
    strike = models.CharField(max_length=6, blank=True)
    guard = models.CharField(max_length=6, blank=True)
    opponents = models.JSONField(default=list, help_text="The ids of those it could face when it was last sealed.")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", help_text="Where it was spent.")

    objects = SealedPlanQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gladiator"], condition=models.Q(battle=None), name="one_unspent_plan")
        ]

    @property
    def choice(self) -> Choice:
        return Choice(*(AttackType(half) if half else None for half in (self.strike, self.guard)))


class Standing(models.Model):
    """One line of one current scoreboard. The table is written afresh at the end of every hour.

    Its queryset is the way in and out: some of the columns are arranged for speed, and mean little on their own.
    """

    board = models.CharField(max_length=9)
    place = models.IntegerField()
    gladiator = models.ForeignKey(Gladiator, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    wins = models.IntegerField()
    losses = models.IntegerField()
    draws = models.IntegerField()
    rating = models.FloatField()
    weight_class = models.CharField(max_length=9)
    champion = models.BooleanField()
    luck = models.SmallIntegerField()
    movement = models.IntegerField(null=True)
    folded_name = models.TextField()
    # The place of the line that stands here under each other sort. It makes any page of any sort a short range of
    # the primary key, where an index for each sort would be written afresh every hour too.
    nth_by_wins = models.IntegerField()
    nth_by_movement = models.IntegerField()
    nth_by_name = models.IntegerField()
    # On the overall board alone: what the gladiator does next.
    next = models.CharField(max_length=20, blank=True)
    next_detail = models.BigIntegerField(null=True)

    pk = models.CompositePrimaryKey("board", "place")

    objects = StandingQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["gladiator"], name="standing_gladiator"),
            # Holds all that a search reads.
            models.Index(fields=["board", "place", "folded_name", "wins", "movement"], name="standing_search"),
        ]

    @property
    def opponent_id(self) -> int | None:
        return self.next_detail if self.next in (*BOUTS, Next.PAIRED) else None

    @property
    def is_held(self) -> bool:
        return self.next in HELD

    @property
    def has_a_fight_due(self) -> bool:
        return self.next in (*BOUTS, Next.PAIRED, Next.CHALLENGES)

    @property
    def ready_in_hour(self) -> int | None:
        return self.next_detail if self.next == Next.RESTING else None

    @property
    def challengers_ahead(self) -> int | None:
        return self.next_detail if self.next in (Next.CHALLENGES, Next.QUEUED) else None


class HourBoard(models.Model):
    """The top of the overall scoreboard as an hour left it. Whole boards would be 88 million rows a year at 10,000."""

    hour = models.OneToOneField(Hour, models.PROTECT, primary_key=True, related_name="board")
    lines = models.JSONField(help_text="[gladiator, wins, losses, draws, rating, class, champion] for each place.")


class MonthWinner(models.Model):
    """The top of the month's board. The current month's row follows the leader."""

    month = models.IntegerField(primary_key=True)
    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    wins = models.IntegerField()
    losses = models.IntegerField()
    draws = models.IntegerField()

    @property
    def first_day(self) -> date:
        return first_day_of(self.month)


class Milestone(models.Model):
    """Something that happened to a player's gladiator, such as winning a title. The house's are not kept."""

    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="milestones", db_index=False)
    hour = models.ForeignKey(Hour, models.PROTECT, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", db_index=False)
    turn = models.CharField(max_length=10)
    weight_class = models.CharField(max_length=9)

    class Meta:
        indexes = [models.Index(fields=["gladiator", "id"], name="milestone_gladiator")]

    @property
    def title_class(self) -> WeightClass:
        return WeightClass(self.weight_class)
