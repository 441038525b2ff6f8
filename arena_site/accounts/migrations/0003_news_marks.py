from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_search_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="looked_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="seen_item",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="story_after_battle",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="story_after_item",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
