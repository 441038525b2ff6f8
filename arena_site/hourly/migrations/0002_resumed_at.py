from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hourly", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="arena",
            name="resumed_at",
            field=models.DateTimeField(editable=False, help_text="No hour is late until some time after.", null=True),
        ),
    ]
