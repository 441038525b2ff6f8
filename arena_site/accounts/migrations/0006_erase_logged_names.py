"""Takes the names of those who have left out of the admin's log."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def erase_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    logged = apps.get_model("admin", "LogEntry").objects.filter(content_type__model__in=("player", "queueshare"))
    for pk, name in apps.get_model("accounts", "Player").objects.filter(has_left=True).values_list("pk", "username"):
        logged.filter(object_id=str(pk)).update(object_repr=name)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_former_names_and_reports"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [migrations.RunPython(erase_names, migrations.RunPython.noop)]
