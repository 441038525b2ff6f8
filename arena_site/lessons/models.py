"""Players' stored solutions to the lessons."""

from django.conf import settings
from django.db import models

from gladiators.models import StoredBuild


class Solution(StoredBuild):
    """A player's best build in one lesson. It has at least one star, and nobody else sees it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="solutions", db_index=False)
    lesson = models.SlugField(db_index=False)
    score = models.SmallIntegerField(help_text="In tenths of a percent.")
    stars = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "lesson"], name="one_solution_a_lesson")]
