"""Drops the string that 0008 unpacked. PostgreSQL alters no table whose rows the same transaction has changed."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("news", "0008_item_params"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="item",
            name="detail",
        ),
        migrations.AddField(
            model_name="outlet",
            name="last_status",
            field=models.SmallIntegerField(help_text="The HTTP or SMTP status that came with it.", null=True),
        ),
        migrations.AlterField(
            model_name="device",
            name="sent_on",
            field=models.DateField(help_text="The date of its last message, in its own time zone.", null=True),
        ),
        migrations.AlterField(
            model_name="item",
            name="fold",
            field=models.CharField(help_text="Items that share it are shown as one.", max_length=80),
        ),
        migrations.AlterField(
            model_name="item",
            name="was_read",
            field=models.BooleanField(
                default=False, help_text="Its player had read it before news was stored as items."
            ),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="after_battle",
            field=models.BigIntegerField(default=0, help_text="The last battle that a digest has counted."),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="failures",
            field=models.SmallIntegerField(default=0, help_text="How many tries in a row have failed."),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="last_result",
            field=models.CharField(blank=True, help_text="A code, or an earlier release's sentence.", max_length=200),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="url",
            field=models.CharField(blank=True, help_text="A webhook's URL.", max_length=300),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="waits_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="In the future only if the clock was set back."
            ),
        ),
    ]
