"""What watchers do on a fight night: picks and cheers."""

from typing import Any, Self

from django.conf import settings
from django.db import models

from combat.models import Battle, Hour
from gladiators.models import Gladiator


class PickQuerySet(models.QuerySet["Pick"]):
    def waiting(self) -> Self:
        """Selects the picks for the coming night, which only their players may see."""
        return self.filter(night=None)

    def scored(self) -> Self:
        return self.filter(points__isnull=False)

    def of_battle(self, battle: Battle) -> Self:
        """Selects the picks of a title fight. It does not wait for them to be scored."""
        fighters = battle.first_id, battle.second_id
        return self.filter(
            night=battle.hour_id, weight_class=battle.weight_class, gladiator__in=fighters, opponent__in=fighters
        )

    def totals(self) -> "models.QuerySet[Any, tuple[int, int]]":
        """Lists players' ids with their points, best first."""
        return self.scored().values_list("player").annotate(total=models.Sum("points")).order_by("-total", "player")


class Pick(models.Model):
    """A player's guess that `gladiator` will beat `opponent` for a title."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    weight_class = models.CharField(max_length=9)
    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    opponent = models.ForeignKey(Gladiator, models.PROTECT, related_name="+", db_index=False)
    night = models.ForeignKey(Hour, models.PROTECT, null=True, related_name="+", help_text="Set as that night begins.")
    is_settled = models.BooleanField(default=False)
    battle = models.ForeignKey(Battle, models.PROTECT, null=True, related_name="+", db_index=False)
    points = models.SmallIntegerField(null=True, help_text="A settled pick that has none is void.")

    objects = PickQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "weight_class"], condition=models.Q(night=None), name="one_waiting_pick_a_class"
            )
        ]
        indexes = [models.Index(fields=["night"], condition=models.Q(is_settled=False), name="pick_unsettled")]


class Cheer(models.Model):
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    battle = models.ForeignKey(Battle, models.PROTECT, related_name="+")
    sign = models.CharField(max_length=5)
    event = models.IntegerField(help_text="How many of the battle's events had happened when it was given.")
