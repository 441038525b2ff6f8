from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("gladiators", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="gladiator",
            name="search_name",
            field=models.TextField(db_default="", editable=False),
        ),
    ]
