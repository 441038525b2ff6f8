"""A new name in Python alone. The column stays as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contests", "0006_carry_streaks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("entry", "sheet", "build_data"),
                migrations.AlterField(
                    "entry",
                    "build_data",
                    models.JSONField(db_column="sheet", help_text="The build as in a build file, less its name."),
                ),
                migrations.RenameField("answer", "sheet", "build_data"),
                migrations.AlterField(
                    "answer",
                    "build_data",
                    models.JSONField(db_column="sheet", help_text="The build as in a build file, less its name."),
                ),
            ]
        )
    ]
