from typing import Any

from django.db import migrations, models


def carry_over(apps: Any, schema_editor: Any) -> None:
    """A duel stays as watched or not as it was. Any other tie that has been fought counts as watched."""
    contests, entries = (apps.get_model("contests", name).objects for name in ("Contest", "Entry"))
    entries.filter(to_watch=True).update(last_round=1)
    for contest in contests.filter(state="running"):
        entries.filter(contest=contest).update(watched_round=contest.rounds_done)


class Migration(migrations.Migration):
    dependencies = [("contests", "0007_build_data")]

    operations = [
        migrations.AddField(
            "entry",
            "last_round",
            models.SmallIntegerField(default=0, db_default=0, help_text="Of its latest tie, for watching."),
        ),
        migrations.AddField(
            "entry",
            "watched_round",
            models.SmallIntegerField(default=0, db_default=0, help_text="Its owner knows its ties up to this."),
        ),
        migrations.RunPython(carry_over),
    ]
