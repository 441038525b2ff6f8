import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("news", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="outlet",
            name="id_base",
            field=models.CharField(
                blank=True, help_text="A feed's ids begin so, wherever the site moves.", max_length=300
            ),
        ),
        migrations.AddField(
            model_name="outlet",
            name="waits_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="It is ahead of us if the clock was set back."
            ),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="outlet",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="news.outlet",
            ),
        ),
    ]
