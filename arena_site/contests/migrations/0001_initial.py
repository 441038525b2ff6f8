import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("combat", "0003_fill_in_form"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CountedHours",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "after",
                    models.BigIntegerField(default=0, help_text="The last hour from before the arena had contests."),
                ),
                ("through", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Contest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("duel", "Duel"), ("cup", "Cup"), ("league", "League")], max_length=6),
                ),
                ("twist_key", models.CharField(max_length=20, verbose_name="twist")),
                ("daily", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, help_text="Of a hosted cup or league.", max_length=40)),
                ("taunt", models.CharField(blank=True, help_text="Of a duel.", max_length=80)),
                ("token", models.CharField(max_length=12, unique=True)),
                ("secret", models.CharField(help_text="The lot and every seed come from this.", max_length=64)),
                (
                    "form_token",
                    models.UUIDField(
                        help_text="Makes a form that is sent twice open one contest.", null=True, unique=True
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Not drawn yet"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("declined", "Declined"),
                            ("lapsed", "Lapsed"),
                            ("called_off", "Called Off"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "closes_at",
                    models.DateTimeField(help_text="For a duel, when it will lapse or when it was answered."),
                ),
                ("rounds_done", models.SmallIntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        help_text="In a duel, the challenger.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        help_text="In a duel, whoever was named or has answered.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("sheet", models.JSONField(help_text="The build as in a build file, less its name.")),
                (
                    "place",
                    models.SmallIntegerField(
                        help_text="In the draw, from 0. It is sealed until it has one.", null=True
                    ),
                ),
                ("rank", models.SmallIntegerField(help_text="At the end.", null=True)),
                (
                    "prize",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("daily_cup", "Daily Cup"),
                            ("hosted_cup", "Hosted Cup"),
                            ("league", "League"),
                            ("duel_won", "Duel Won"),
                            ("duel_drawn", "Duel Drawn"),
                            ("duel_lost", "Duel Lost"),
                        ],
                        help_text="So that an index counts trophies.",
                        max_length=10,
                    ),
                ),
                (
                    "to_watch",
                    models.BooleanField(
                        default=False, help_text="Whether its owner has still to see how its duel ended."
                    ),
                ),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="contests.contest",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="contest",
            name="winner",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="contests.entry"
            ),
        ),
        migrations.CreateModel(
            name="NoChallenges",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "challenger",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "number",
                    models.IntegerField(
                        help_text="Counts the puzzles, so a pause breaks no streak.", primary_key=True, serialize=False
                    ),
                ),
                (
                    "day",
                    models.BigIntegerField(help_text="Since the Unix epoch, by the length of an hour when it opened."),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("twist_key", models.CharField(max_length=20)),
                ("boss_data", models.JSONField()),
                ("par", models.SmallIntegerField(help_text="In tenths of a percent.")),
                ("par_data", models.JSONField(help_text="The build that made par. It is sealed until the day ends.")),
                (
                    "cup",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="puzzle", to="contests.contest"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("sheet", models.JSONField(help_text="The build as in a build file, less its name.")),
                ("chance", models.FloatField()),
                ("score", models.SmallIntegerField(help_text="In tenths of a percent.")),
                ("points", models.SmallIntegerField(help_text="What the build costs.")),
                ("stars", models.SmallIntegerField()),
                ("streak", models.IntegerField(help_text="Puzzles in a row with a star, ending with this one.")),
                ("answered_at", models.DateTimeField()),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="contests.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("month", models.IntegerField()),
                ("total", models.IntegerField()),
                ("by_feat", models.JSONField()),
                ("reached_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonWinner",
            fields=[
                ("month", models.IntegerField(primary_key=True, serialize=False)),
                ("total", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons_won",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredTie",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.SmallIntegerField()),
                ("slot", models.SmallIntegerField()),
                ("first", models.SmallIntegerField(help_text="A place in the draw.")),
                ("second", models.SmallIntegerField()),
                ("games", models.JSONField(help_text="[seed, outcome] for each.")),
                (
                    "contest",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="stored_ties",
                        to="contests.contest",
                    ),
                ),
                (
                    "hour",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="combat.hour",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("month", models.IntegerField()),
                (
                    "feat",
                    models.CharField(
                        choices=[
                            ("title_fight", "title_fight"),
                            ("belt", "belt"),
                            ("tie", "tie"),
                            ("cup", "cup"),
                            ("puzzle", "puzzle"),
                        ],
                        max_length=11,
                    ),
                ),
                ("points", models.SmallIntegerField()),
                ("earned_at", models.DateTimeField()),
                ("source", models.BigIntegerField(help_text="The id of the battle, the cup or the puzzle.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "month", "earned_at"], name="award_player")],
            },
        ),
        migrations.CreateModel(
            name="ContestReport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("note", models.CharField(blank=True, max_length=200)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("reviewed", models.BooleanField(default=False)),
                (
                    "contest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="contests.contest"
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("reviewed", False)),
                        fields=("contest", "reporter"),
                        name="one_open_contest_report",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("to_watch", True)), fields=["owner"], name="entry_to_watch"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["owner", "prize", "contest"], name="entry_prizes"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("contest", "owner"), name="one_entry_a_player"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("contest", "place"), name="one_entry_a_place"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["state", "closes_at"], name="contest_due"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(fields=["opponent", "state"], name="contest_challenged"),
        ),
        migrations.AddIndex(
            model_name="contest",
            index=models.Index(condition=models.Q(("daily", True)), fields=["id"], name="contest_daily"),
        ),
        migrations.AddConstraint(
            model_name="nochallenges",
            constraint=models.UniqueConstraint(fields=("player", "challenger"), name="one_refusal_a_challenger"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["puzzle", "-score", "points", "answered_at"], name="answer_board"),
        ),
        migrations.AddIndex(
            model_name="answer",
            index=models.Index(fields=["owner", "-streak"], name="answer_streaks"),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("owner", "puzzle"), name="one_answer_a_player"),
        ),
        migrations.AddIndex(
            model_name="seasonline",
            index=models.Index(fields=["month", "-total", "reached_at", "player"], name="season_table"),
        ),
        migrations.AddConstraint(
            model_name="seasonline",
            constraint=models.UniqueConstraint(fields=("player", "month"), name="one_line_a_season"),
        ),
        migrations.AddConstraint(
            model_name="storedtie",
            constraint=models.UniqueConstraint(fields=("contest", "round", "slot"), name="one_tie_a_slot"),
        ),
    ]
