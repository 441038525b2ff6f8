from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("combat", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="hour",
            name="battles_per_hour",
            field=models.SmallIntegerField(db_default=100, default=100, help_text="The limit that it ran under."),
        ),
        migrations.AddField(
            model_name="hour",
            name="next_battles_per_hour",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hour",
            name="next_rules_version",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hour",
            name="rules_changed_at",
            field=models.DateTimeField(help_text="When the arena last went from one version to another.", null=True),
        ),
        migrations.AddField(
            model_name="record",
            name="prey",
            field=models.JSONField(
                help_text="For a hunter, the ids of the gladiators that it was built to beat.", null=True
            ),
        ),
        migrations.AddField(
            model_name="record",
            name="recent_fights",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
