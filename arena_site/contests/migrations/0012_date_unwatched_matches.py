"""Dates the matches that are still to watch by when they were fought, so that each has the rest of its week."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def date_matches(apps: Any, schema_editor: Any) -> None:
    contests, entries, matches = (
        apps.get_model("contests", name).objects for name in ("Contest", "Entry", "StoredTie")
    )
    of_its_hour = matches.filter(contest=OuterRef("contest"), round=OuterRef("last_round")).values("hour__starts_at")
    # A duel has no hour. It was fought as it closed.
    of_its_closing = contests.filter(pk=OuterRef("contest")).values("closes_at")
    unwatched = entries.filter(watched_round__lt=F("last_round"))
    unwatched.update(last_fought_at=Coalesce(Subquery(of_its_hour[:1]), Subquery(of_its_closing)))


class Migration(migrations.Migration):
    dependencies = [("contests", "0011_league_numbers_and_watching_week")]

    operations = [migrations.RunPython(date_matches, migrations.RunPython.noop)]
