"""Titles, reigns, and what title fights leave a gladiator with."""

from typing import Self

from django.db import models

from combat.models import Battle, Hour
from gladiators.models import Gladiator
from titles.rules import eligibility
from titles.rules.classes import WeightClass


class Title(models.Model):
    """A class's title, which has no row until an hour writes one. Its champion is in the reign that has not ended."""

    weight_class = models.CharField(primary_key=True, max_length=9)
    named_challenger = models.ForeignKey(Gladiator, models.PROTECT, null=True, related_name="+")
    outlook = models.JSONField(null=True, help_text="The title picture for the coming hour, as the last one left it.")


class ReignQuerySet(models.QuerySet["Reign"]):
    def current(self) -> Self:
        return self.filter(ended_in=None)


class Reign(models.Model):
    weight_class = models.CharField(max_length=9)
    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="reigns")
    began = models.BigIntegerField(help_text="In game hours since the first.")
    began_in = models.ForeignKey(Hour, models.PROTECT, related_name="+", db_index=False)
    won_in = models.ForeignKey(Battle, models.PROTECT, related_name="+", db_index=False)
    title_wins = models.IntegerField(default=1)
    belt_won_in = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", db_index=False)
    ending = models.CharField(max_length=9, blank=True)
    ended_in = models.ForeignKey(Hour, models.PROTECT, null=True, related_name="+", db_index=False)
    last_battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", db_index=False)
    hours = models.BigIntegerField(default=0, help_text="Its length, once it has ended.")

    objects = ReignQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["weight_class", "began"], name="one_crowning_an_hour"),
            models.UniqueConstraint(fields=["weight_class"], condition=models.Q(ended_in=None), name="one_champion"),
        ]
        indexes = [models.Index(fields=["-hours", "id"], name="reign_lengths")]

    def __str__(self) -> str:
        return f"Reign {self.pk}"

    @property
    def title_class(self) -> WeightClass:
        return WeightClass(self.weight_class)

    @property
    def state(self) -> eligibility.Reign:
        return eligibility.Reign(self.gladiator_id, self.began, self.title_wins)

    @property
    def defenses(self) -> int:
        return self.title_wins - 1


class Honors(models.Model):
    """What title fights have left a gladiator with. It has no row until its first."""

    gladiator = models.OneToOneField(Gladiator, models.PROTECT, primary_key=True, related_name="honors")
    stalls = models.SmallIntegerField(default=0)
    last_title_opponent = models.ForeignKey(Gladiator, models.PROTECT, null=True, related_name="+", db_index=False)
    belts = models.CharField(max_length=50, blank=True, help_text="Class names, lowest first, with spaces between.")
    belt_count = models.SmallIntegerField(default=0)
    belt_luck = models.SmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "honors"
        indexes = [models.Index(fields=["-belt_count", "-belt_luck", "gladiator"], name="honors_belts")]

    @property
    def belt_classes(self) -> tuple[WeightClass, ...]:
        return self.read_belts(self.belts)

    @staticmethod
    def read_belts(column: str) -> tuple[WeightClass, ...]:
        return tuple(map(WeightClass, column.split()))
