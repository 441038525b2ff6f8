import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("invitation", models.CharField(max_length=12, unique=True)),
                (
                    "form_token",
                    models.UUIDField(
                        help_text="Makes a form that is sent twice found one club.", null=True, unique=True
                    ),
                ),
                ("is_closed", models.BooleanField(default=False)),
                ("has_weekly_league", models.BooleanField(default=False)),
                ("next_league_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("leagues_opened", models.IntegerField(default=0)),
                (
                    "founder",
                    models.ForeignKey(
                        help_text="Or whoever has taken over from them.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("club", "player"), name="one_membership_a_club")],
            },
        ),
    ]
