"""A new name in Python alone. The column stays as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("gladiators", "0003_looks")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("gladiator", "sheet", "build_data"),
                migrations.AlterField(
                    "gladiator",
                    "build_data",
                    models.JSONField(db_column="sheet", help_text="The build as in a build file, less its name."),
                ),
            ]
        )
    ]
