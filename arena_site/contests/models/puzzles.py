"""The daily puzzle, and players' answers to it."""

from datetime import datetime
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from arena_site.accounts.models import Player
from arena_site.contests.models.contests import Contest
from arena_site.contests.rules import puzzles, trials
from combat.models import Hour
from gladiators.models import StoredBuild
from gladiators.rules.build import Build
from gladiators.rules.twists import Twist


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def past(self) -> Self:
        return self.filter(ends_at__lte=timezone.now())


class Puzzle(models.Model):
    """A day's puzzle, which opens together with that day's cup."""

    number = models.IntegerField(primary_key=True, help_text="Counts the puzzles, so a pause breaks no streak.")
    day = models.BigIntegerField(help_text="Since the Unix epoch, by the length of an hour when it opened.")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    twist_key = models.CharField(max_length=20)
    calendar_number = models.SmallIntegerField(default=1, help_text="The calendar that set it and its cup.")
    bosses_data = models.JSONField()
    par = models.SmallIntegerField(help_text="In tenths of a percent.")
    par_data = models.JSONField(help_text="The build that made par. It is sealed until the day ends.")
    carries_from = models.IntegerField(
        default=0,
        help_text="The last earlier puzzle that could end a streak. A star in that one, or since, carries a streak.",
    )
    cup = models.OneToOneField(Contest, models.PROTECT, related_name="puzzle")

    objects = PuzzleQuerySet.as_manager()

    def __str__(self) -> str:
        return _("Puzzle %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("puzzle_results", args=[self.number])

    @property
    def twist(self) -> Twist:
        return puzzles.with_budget(self.twist_key)

    @cached_property
    def bosses(self) -> tuple[Build, ...]:
        return tuple(map(Build.from_data, self.bosses_data))

    @property
    def trial(self) -> trials.Trial:
        return trials.Trial(tuple(map(trials.Boss, self.bosses)), self.twist)

    @cached_property
    def par_build(self) -> Build:
        return Build.from_data(self.par_data)

    @property
    def star_scores(self) -> list[int]:
        return trials.star_scores(self.par)

    def streak_brought_by(self, player: Player) -> int:
        return sum(player.answers.streak_brought_to(self.pk, self.carries_from))

    def streak_standing_for(self, player: Player) -> int:
        """Returns the streak that can still grow. Ask it only of the latest puzzle."""
        since = self.pk if not self.is_open() and self.ends_streaks() else self.carries_from
        return sum(player.answers.streak_brought_to(self.pk + 1, since))

    def is_open(self, now: datetime | None = None) -> bool:
        return (now or timezone.now()) < self.ends_at

    def ends_streaks(self) -> bool:
        """Says whether this puzzle, once over, ends the streaks of players who have no star in it."""
        hours = Hour.objects.filter(starts_at__gte=self.starts_at, starts_at__lt=self.ends_at, is_redated=False)
        return hours.count() >= puzzles.HOURS_TO_END_A_STREAK


class AnswerQuerySet(models.QuerySet["Answer"]):
    def ranked(self) -> Self:
        return self.order_by("-score", "points", "answered_at", "pk")

    def for_the_board(self) -> Self:
        """Leaves out the builds, since only scores are public at once."""
        return self.ranked().select_related("owner").defer("name", "build_data", "points")

    def revealed(self) -> Self:
        """Anyone but its owner may be shown an answer's build only once the puzzle has ended."""
        return self.filter(puzzle__ends_at__lte=timezone.now())

    def streak_brought_to(self, number: Any, carries_from: Any) -> "models.QuerySet[Any]":
        """Given one player's answers, selects the streak that they bring to a puzzle, as one row or none."""
        carrying = self.filter(puzzle__gte=carries_from, puzzle__lt=number)
        return carrying.order_by("-streak").values_list("streak", flat=True)[:1]

    def ahead_of(self, answer: "Answer") -> Self:
        level = models.Q(points__lt=answer.points) | models.Q(points=answer.points, answered_at__lt=answer.answered_at)
        ahead = models.Q(score__gt=answer.score) | (models.Q(score=answer.score) & level)
        return self.filter(ahead, puzzle=answer.puzzle_id)


class Answer(StoredBuild):
    """A player's best answer to one puzzle."""

    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="answers", db_index=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="answers", db_index=False)
    chance = models.FloatField()
    score = models.SmallIntegerField(help_text="In tenths of a percent.")
    points = models.SmallIntegerField(help_text="What the build costs.")
    stars = models.SmallIntegerField()
    streak = models.IntegerField(help_text="Puzzles in a row with a star, ending with this one.")
    answered_at = models.DateTimeField()

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "puzzle"], name="one_answer_a_player")]
        indexes = [
            models.Index(fields=["puzzle", "-score", "points", "answered_at"], name="answer_board"),
            models.Index(fields=["owner", "-streak"], name="answer_streaks"),
        ]
