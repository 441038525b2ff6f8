from typing import Any

from django.db import migrations, models


def list_each_boss(apps: Any, schema_editor: Any) -> None:
    puzzles = apps.get_model("contests", "Puzzle").objects
    for number, boss in list(puzzles.values_list("number", "bosses_data")):
        puzzles.filter(number=number).update(bosses_data=[boss])


class Migration(migrations.Migration):
    dependencies = [("contests", "0009_unwatched_entries")]

    operations = [
        migrations.AddField(
            "puzzle",
            "calendar_number",
            models.SmallIntegerField(default=1, help_text="What it and its cup were set by."),
        ),
        migrations.RenameField("puzzle", "boss_data", "bosses_data"),
        migrations.RunPython(list_each_boss),
    ]
