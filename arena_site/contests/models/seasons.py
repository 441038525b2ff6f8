"""Season points, each month's table, and its winner."""

from datetime import date
from typing import Self

from django.conf import settings
from django.db import models

from arena_site.contests.rules.seasons import TITLE_FEATS, Feat
from combat.rules.career import first_day_of


class Award(models.Model):
    """Points that a player earned. A season's table is the sum of these."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    month = models.IntegerField()
    feat = models.CharField(max_length=11, choices=[(feat.value, feat.value) for feat in Feat])
    points = models.SmallIntegerField()
    earned_at = models.DateTimeField()
    source = models.BigIntegerField(
        help_text="The id of the battle, the cup or the puzzle, or the number of the night or the gauntlet."
    )

    class Meta:
        indexes = [models.Index(fields=["player", "month", "earned_at"], name="award_player")]


class SeasonLineQuerySet(models.QuerySet["SeasonLine"]):
    def ranked(self) -> Self:
        return self.order_by(*SeasonLine.RANKING)

    def ahead_of(self, line: "SeasonLine") -> Self:
        older = models.Q(reached_at=line.reached_at, player__lt=line.player_id)
        level = models.Q(total=line.total) & (models.Q(reached_at__lt=line.reached_at) | older)
        return self.filter(models.Q(total__gt=line.total) | level, month=line.month)


class SeasonLine(models.Model):
    """A player's total for one month."""

    RANKING = ("-total", "reached_at", "player_id")

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    month = models.IntegerField()
    total = models.IntegerField()
    by_feat = models.JSONField()
    reached_at = models.DateTimeField()

    objects = SeasonLineQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "month"], name="one_line_a_season")]
        indexes = [models.Index(fields=["month", "-total", "reached_at", "player"], name="season_table")]

    @property
    def from_titles(self) -> int:
        return self._points_for(*TITLE_FEATS)

    @property
    def from_cups(self) -> int:
        return self._points_for(Feat.TIE, Feat.CUP)

    @property
    def from_puzzles(self) -> int:
        return self._points_for(Feat.PUZZLE)

    @property
    def from_picks(self) -> int:
        return self._points_for(Feat.PICKS)

    @property
    def from_gauntlets(self) -> int:
        return self._points_for(Feat.GAUNTLET)

    def _points_for(self, *feats: Feat) -> int:
        return sum(self.by_feat.get(feat, 0) for feat in feats)


class SeasonWinner(models.Model):
    month = models.IntegerField(primary_key=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seasons_won")
    total = models.IntegerField()

    @property
    def first_day(self) -> date:
        return first_day_of(self.month)


class CountedHours(models.Model):
    """The hours whose title fights have earned their points. It has one row."""

    after = models.BigIntegerField(default=0, help_text="The last hour from before the arena had contests.")
    through = models.BigIntegerField(default=0)
