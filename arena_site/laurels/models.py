"""Players' laurels, and how far history has been read for them."""

from django.conf import settings
from django.db import models

from arena_site.contests.models import Contest
from arena_site.laurels.rules.definitions import DEFINITIONS, Definition

UNTOLD = models.Q(earned_at__isnull=False, is_told=False)


class Laurel(models.Model):
    """A player's progress toward one laurel, and what earned it once it is earned."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="laurels", db_index=False)
    key = models.CharField(max_length=20)
    marks = models.JSONField(default=dict, help_text="Each with the id of the contest that gave it, if one did.")
    earned_at = models.DateTimeField(null=True)
    address = models.CharField(max_length=100, blank=True, help_text="Of what earned it.")
    battle = models.BigIntegerField(null=True)
    contest = models.BigIntegerField(null=True)
    is_private = models.BooleanField(default=False, help_text="Then its address opens to entrants alone.")
    is_from_history = models.BooleanField(default=False, help_text="It was earned before the arena had laurels.")
    is_told = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_laurel_a_player")]
        indexes = [models.Index(fields=["player"], condition=UNTOLD, name="laurel_untold")]

    @property
    def definition(self) -> Definition:
        return DEFINITIONS[self.key]

    @property
    def contests(self) -> set[int]:
        """Returns the ids of the contests whose results this laurel would give away."""
        return set(filter(None, self.marks.values()))


class Counted(models.Model):
    """How far history has been read for laurels. It has one row, which a worker holds while it awards any."""

    hour = models.BigIntegerField(default=0)
    puzzle = models.IntegerField(default=0, help_text="This one and any later may still get answers.")
    gauntlet = models.IntegerField(db_default=0, default=0, help_text="This one and any later may still get runs.")
    has_caught_up = models.BooleanField(default=False)


class CountedContest(models.Model):
    """Notes that a contest has been read. Each needs a row, since they do not end in the order of their ids."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True, related_name="+")
