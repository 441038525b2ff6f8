"""Apart from the one before, since PostgreSQL alters no table whose rows the same transaction has changed."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0008_watched_rounds")]

    operations = [
        migrations.RemoveIndex("entry", "entry_to_watch"),
        migrations.RemoveField("entry", "to_watch"),
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["owner"], condition=models.Q(watched_round__lt=models.F("last_round")), name="entry_unwatched"
            ),
        ),
    ]
