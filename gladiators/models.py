"""Stored builds, gladiators, and reports of their names."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from arena_site.accounts.models import Report, one_open_report
from arena_site.common.text import searchable
from gladiators.rules.build import Build
from gladiators.rules.looks import Look
from gladiators.rules.names import LONGEST_MOTTO, LONGEST_NAME

if TYPE_CHECKING:
    from gladiators.namesakes import Namesake


class Stage(models.TextChoices):
    DRAFT = "draft", _("Draft")
    LOCKED = "locked", _("Waiting to enter")
    ENTERED = "entered", _("Entered")


class GladiatorQuerySet(models.QuerySet["Gladiator"]):
    def entered(self) -> Self:
        return self.filter(stage=Stage.ENTERED)

    def named(self, text: str) -> Self:
        """Matches a gladiator's own name or its owner's."""
        key = searchable(text)
        return self.filter(models.Q(search_name__contains=key) | models.Q(owner__search_name__contains=key))

    def visible_to(self, player_id: int | None) -> Self:
        """A build is private until its order to enter takes effect."""
        if player_id is None:
            return self.entered()
        return self.filter(models.Q(stage=Stage.ENTERED) | models.Q(owner_id=player_id))


class StoredBuild(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    build_data = models.JSONField(db_column="sheet", help_text="The build as in a build file, less its name.")
    look = models.CharField(
        max_length=40,
        default="",
        db_default="",
        editable=False,
        help_text="Empty if none was chosen, and then its names pick one.",
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @cached_property
    def build(self) -> Build:
        return replace(Build.from_data({"name": self.name, **self.build_data}), chosen_look=Look.from_text(self.look))

    @staticmethod
    def fields_for(build: Build) -> dict[str, Any]:
        build_data = build.to_data()
        return {
            "name": build_data.pop("name"),
            "build_data": build_data,
            "look": build.chosen_look.to_text() if build.chosen_look else "",
        }


class Gladiator(StoredBuild):
    """A draft, or a gladiator that has entered. The house's have no owner."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="gladiators")
    motto = models.CharField(max_length=LONGEST_MOTTO, blank=True)
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.DRAFT)
    copied_from = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    heir_of = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="heirs", help_text="One that the same player has entered."
    )
    form_token = models.UUIDField(null=True, help_text="Makes a form that is sent twice save one draft.")
    search_name = models.TextField(db_default="", editable=False)

    objects = GladiatorQuerySet.as_manager()
    namesake: "Namesake | None" = None
    """`with_namesakes_marked` sets this on a draft that shares its name with another."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "form_token"], name="one_draft_a_form")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_name = searchable(self.name)
        if "name" in (saved := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*saved, "search_name"}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("gladiator", args=[self.pk])

    @staticmethod
    def fields_for(build: Build) -> dict[str, Any]:
        return StoredBuild.fields_for(build) | {"search_name": searchable(build.name)}

    @property
    def listed_name(self) -> str:
        return f"{self.name} ({self.namesake.number})" if self.namesake else self.name

    @property
    def is_house(self) -> bool:
        return self.owner_id is None

    @property
    def is_draft(self) -> bool:
        return self.stage == Stage.DRAFT

    @property
    def is_entered(self) -> bool:
        return self.stage == Stage.ENTERED


class NameReport(Report):
    """A report of a gladiator's name, motto, attacks or owner."""

    gladiator = models.ForeignKey(Gladiator, models.PROTECT, related_name="+")

    class Meta:
        constraints = [one_open_report("gladiator", "one_open_report")]
