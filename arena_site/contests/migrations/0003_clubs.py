import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("combat", "0003_fill_in_form"),
        ("contests", "0002_earlier_hours_earn_nothing"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="club",
            field=models.ForeignKey(
                help_text="Only it may enter.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contests",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="storedtie",
            name="lost_by",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="storedtie",
            name="won_by",
            field=models.BigIntegerField(
                help_text="A player's id, for a club's grid of who has beaten whom.", null=True
            ),
        ),
        migrations.AddIndex(
            model_name="storedtie",
            index=models.Index(fields=["won_by", "lost_by"], name="tie_players"),
        ),
    ]
