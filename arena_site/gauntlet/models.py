"""Each day's gauntlet, and the runs at it and for practice."""

from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from arena_site.common.tokens import TOKEN_LETTERS, new_token
from arena_site.gauntlet.rules import scores
from arena_site.gauntlet.rules.gifts import Runner
from arena_site.gauntlet.rules.tracks import FIGHTS, Fight, Track
from gladiators.rules.names import LONGEST_NAME


class GauntletQuerySet(models.QuerySet["Gauntlet"]):
    def past(self) -> Self:
        return self.filter(ends_at__lte=timezone.now())

    def open(self, now: datetime | None = None) -> Self:
        """Selects the one that is open, if any is. The result cannot be filtered further."""
        return self.filter(ends_at__gt=now or timezone.now()).order_by("-pk")[:1]


class Gauntlet(models.Model):
    number = models.IntegerField(primary_key=True)
    day = models.BigIntegerField(help_text="Since the Unix epoch, by the length of an hour when it opened.")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)
    track_data = models.JSONField(help_text="Until the day ends, a reader sees only as far as their run has come.")
    par = models.FloatField(help_text="In expected wins.")
    par_choices = models.JSONField()
    is_told = models.BooleanField(default=False, help_text="Its ghosts' owners have had their news.")

    objects = GauntletQuerySet.as_manager()

    def __str__(self) -> str:
        return _("Gauntlet %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("gauntlet_day", args=[self.number])

    @cached_property
    def track(self) -> Track:
        return Track.from_data(self.track_data)

    def is_open(self, now: datetime | None = None) -> bool:
        return (now or timezone.now()) < self.ends_at


class RunQuerySet(models.QuerySet["Run"]):
    def counting(self) -> Self:
        """Selects players' daily runs, which each have a place on a board."""
        return self.filter(owner__isnull=False, gauntlet__isnull=False)

    def ranked(self) -> Self:
        return self.counting().order_by("-wins", "-expected_wins", models.F("finished_at").asc(nulls_last=True), "pk")

    def for_practice(self) -> Self:
        return self.filter(gauntlet=None)

    def of_visitors(self) -> Self:
        return self.filter(owner=None)


class Run(models.Model):
    """One reader's way through a track. It belongs either to a player or to a visitor."""

    key = models.CharField(max_length=TOKEN_LETTERS, unique=True, default=new_token, help_text="Its public address.")
    gauntlet = models.ForeignKey(Gauntlet, models.PROTECT, null=True, related_name="runs")
    practice_data = models.JSONField(null=True, help_text="The track of a run that has no gauntlet.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="runs", db_index=False)
    visitor = models.CharField(max_length=40, blank=True, db_index=True, help_text="From the visitor's cookie.")
    name = models.CharField(max_length=LONGEST_NAME, help_text="Its gladiator's, which is made up.")
    fights_data = models.JSONField(default=list)
    fight_count = models.SmallIntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)

    counted = models.SmallIntegerField(default=0, help_text="How many fights were made while its day lasted.")
    wins = models.SmallIntegerField(default=0, help_text="In the fights that counted.")
    expected_wins = models.FloatField(default=0, help_text="In the fights that counted.")
    finished_at = models.DateTimeField(null=True, help_text="It is set only if all ten counted.")

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "gauntlet"], name="one_run_a_player"),
            models.UniqueConstraint(
                fields=["visitor", "gauntlet"], condition=models.Q(owner=None), name="one_run_a_visitor"
            ),
            models.UniqueConstraint(fields=["owner"], condition=models.Q(gauntlet=None), name="one_practice_a_player"),
            models.UniqueConstraint(
                fields=["visitor"], condition=models.Q(owner=None, gauntlet=None), name="one_practice_a_visitor"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("gauntlet_run", args=[self.key])

    def fight_url(self, number: int) -> str:
        return reverse("gauntlet_fight", args=[self.key, number])

    @cached_property
    def track(self) -> Track:
        return self.gauntlet.track if self.gauntlet else Track.from_data(self.practice_data or {})

    @property
    def fights(self) -> list[Fight]:
        return [Fight.from_stored(each) for each in self.fights_data]

    @property
    def counted_fights(self) -> list[Fight]:
        return self.fights[: self.counted]

    @property
    def public_fights(self) -> list[Fight]:
        """Anyone may know how these ended: the fights that counted, or all of a practice run."""
        return self.counted_fights if self.gauntlet else self.fights

    @property
    def heading(self) -> str:
        return str(self.gauntlet) if self.gauntlet else _("Practice run")

    @property
    def choices(self) -> list[int]:
        return [fight.choice for fight in self.fights]

    @property
    def is_over(self) -> bool:
        return self.fight_count == FIGHTS

    def next_fight_counts(self, now: datetime | None = None) -> bool:
        return bool(self.gauntlet and self.gauntlet.is_open(now) and self.counted == self.fight_count)

    def count_its_fights(self, now: datetime) -> None:
        """Call it only while its day lasts."""
        self.counted, self.finished_at = self.fight_count, now if self.is_over else None
        self.wins, self.expected_wins = scores.wins_in(self.fights), scores.expected_wins_in(self.fights)

    def runner_in(self, number: int) -> Runner:
        """Returns its gladiator as it was for the fight with this number, or at its opening for 0."""
        return self.track.runner_after(self.choices[:number], self.name)
