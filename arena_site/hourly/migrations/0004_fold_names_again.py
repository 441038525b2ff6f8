"""Search now takes the letters of Persian and Arabic keyboards as one, and every script's digits."""

from importlib import import_module

from django.db import migrations

fold_names = import_module("arena_site.hourly.migrations.0003_fold_names").fold_names


class Migration(migrations.Migration):
    dependencies = [("hourly", "0003_fold_names")]

    operations = [migrations.RunPython(fold_names, migrations.RunPython.noop)]
