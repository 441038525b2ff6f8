from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0004_looks"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="opened_at",
            field=models.DateTimeField(help_text="Of one that a player opened, for the daily limits.", null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="carries_from",
            field=models.IntegerField(
                default=0,
                help_text="The last before it that could end a streak. A star in that, or since, carries one here.",
            ),
        ),
    ]
