from django.db import migrations, models

import arena_site.accounts.spelling


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_skeleton",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="search_name",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="session_epoch",
            field=models.IntegerField(db_default=0, default=0, editable=False, help_text="Raising it signs them out."),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                max_length=30,
                unique=True,
                validators=[arena_site.accounts.spelling.check_spelling],
                verbose_name="name",
            ),
        ),
    ]
