import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("contests", "0003_clubs"),
        ("gladiators", "0002_search_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ToldHours",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("through", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.CharField(max_length=11)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_big", models.BooleanField(default=False)),
                (
                    "was_read",
                    models.BooleanField(
                        default=False, help_text="As part of the story that came before there were items."
                    ),
                ),
                ("fold", models.CharField(help_text="Items that share it are told as one.", max_length=80)),
                ("battle", models.BigIntegerField(null=True)),
                ("weight_class", models.CharField(blank=True, max_length=9)),
                (
                    "detail",
                    models.CharField(
                        blank=True, help_text="A rank, a month, an hour's start or a reason.", max_length=40
                    ),
                ),
                (
                    "about_club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="contests.contest",
                    ),
                ),
                (
                    "gladiator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="gladiators.gladiator",
                    ),
                ),
                (
                    "hunter",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="gladiators.gladiator",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outlet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("feed", "Feed"), ("hook", "Hook"), ("digest", "Digest")], max_length=6),
                ),
                ("token", models.CharField(help_text="Opens a feed, or stops a digest.", max_length=24, unique=True)),
                ("url", models.CharField(blank=True, help_text="A hook's.", max_length=300)),
                (
                    "site",
                    models.CharField(help_text="Where its links lead, if ARENA_URL does not say.", max_length=300),
                ),
                ("is_on", models.BooleanField(default=True)),
                (
                    "not_before",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="A sender has it, or it has been told to wait."
                    ),
                ),
                (
                    "next_batch_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Only what is urgent goes before this."
                    ),
                ),
                ("failures", models.SmallIntegerField(default=0, help_text="In a row.")),
                ("after_battle", models.BigIntegerField(default=0, help_text="The last that a digest has counted.")),
                ("last_result", models.CharField(blank=True, max_length=200)),
                ("last_tried_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_urgent", models.BooleanField(default=False)),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="news.item",
                    ),
                ),
                (
                    "outlet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="news.outlet",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["player", "id", "was_read", "is_big", "fold"], name="item_player"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["player", "fold", "id", "was_read"], name="item_repeats"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["club", "id"], name="item_club"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(condition=models.Q(("topic", "billed")), fields=["topic"], name="item_billed"),
        ),
        migrations.AddConstraint(
            model_name="outlet",
            constraint=models.UniqueConstraint(fields=("player", "kind"), name="one_outlet_a_player"),
        ),
        migrations.AddConstraint(
            model_name="outlet",
            constraint=models.UniqueConstraint(fields=("club", "kind"), name="one_outlet_a_club"),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("outlet", "item"), name="one_delivery_an_item"),
        ),
    ]
