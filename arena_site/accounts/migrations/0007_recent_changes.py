import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0006_erase_logged_names"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [
        migrations.AddField(
            model_name="formername",
            name="digest",
            field=models.CharField(db_index=True, default="", help_text="Of how the name looks.", max_length=64),
        ),
        migrations.AddField(
            model_name="player",
            name="changed_at",
            field=models.DateTimeField(
                editable=False, help_text="Of the latest recent change, undone or not.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="formername",
            name="name_key",
            field=models.CharField(help_text="It is erased with the account.", max_length=600, null=True, unique=True),
        ),
        migrations.CreateModel(
            name="RecentChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("password", "Password"),
                            ("email", "Email"),
                            ("link", "Link"),
                            ("deletion", "Deletion"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "earlier_email",
                    models.EmailField(
                        blank=True, help_text="The confirmed one that the new address replaces.", max_length=254
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "email_address",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="account.emailaddress",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="socialaccount.socialaccount",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recent_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
