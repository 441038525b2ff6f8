"""Counts every streak again, so that a puzzle during which few hours ran has ended none."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

HOURS_TO_END_A_STREAK = 12


def carry_streaks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    puzzles, answers = (apps.get_model("contests", name).objects for name in ("Puzzle", "Answer"))
    hours = apps.get_model("combat", "Hour").objects.filter(is_redated=False)
    carries_from, streaks = 0, dict[int, int]()
    for number, starts_at, ends_at in puzzles.order_by("pk").values_list("pk", "starts_at", "ends_at"):
        puzzles.filter(pk=number).update(carries_from=carries_from)
        starred = {}
        for pk, owner, stored in answers.filter(puzzle=number, stars__gt=0).values_list("pk", "owner", "streak"):
            starred[owner] = streaks.get(owner, 0) + 1
            if starred[owner] != stored:
                answers.filter(pk=pk).update(streak=starred[owner])
        if hours.filter(starts_at__gte=starts_at, starts_at__lt=ends_at).count() >= HOURS_TO_END_A_STREAK:
            carries_from, streaks = number, {}
        streaks |= starred


class Migration(migrations.Migration):
    dependencies = [("contests", "0005_opening_times_and_streaks"), ("combat", "0004_redated_hours")]

    operations = [migrations.RunPython(carry_streaks, migrations.RunPython.noop)]
