"""Numbers weekly leagues in place of naming them, and notes when an entry last fought."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_reports"),
        ("contests", "0010_several_bosses"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="league_number",
            field=models.IntegerField(help_text="Counts a club's weekly leagues, and names this one.", null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="last_fought_at",
            field=models.DateTimeField(help_text="When its latest match was stored, by the real clock.", null=True),
        ),
        migrations.AlterField(
            model_name="contest",
            name="club",
            field=models.ForeignKey(
                help_text="Only its members may enter.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contests",
                to="clubs.club",
            ),
        ),
        migrations.AlterField(
            model_name="contest",
            name="opened_at",
            field=models.DateTimeField(help_text="When a player opened it, for the daily quotas.", null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="last_round",
            field=models.SmallIntegerField(db_default=0, default=0, help_text="The round of its latest match."),
        ),
        migrations.AlterField(
            model_name="entry",
            name="place",
            field=models.SmallIntegerField(
                help_text="Its place in the draw, from 0. Null while it is sealed.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="prize",
            field=models.CharField(
                blank=True,
                choices=[
                    ("daily_cup", "Daily Cup"),
                    ("hosted_cup", "Hosted Cup"),
                    ("league", "League"),
                    ("duel_won", "Duel Won"),
                    ("duel_drawn", "Duel Drawn"),
                    ("duel_lost", "Duel Lost"),
                ],
                help_text="Stored so that an index can count trophies.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="rank",
            field=models.SmallIntegerField(help_text="Its rank once the contest has ended.", null=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="watched_round",
            field=models.SmallIntegerField(db_default=0, default=0, help_text="The last round that its owner watched."),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="calendar_number",
            field=models.SmallIntegerField(default=1, help_text="The calendar that set it and its cup."),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="carries_from",
            field=models.IntegerField(
                default=0,
                help_text="The last earlier puzzle that could end a streak. A star in that one, or since, carries a streak.",
            ),
        ),
    ]
