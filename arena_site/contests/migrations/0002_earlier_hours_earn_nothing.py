from django.apps.registry import Apps
from django.db import migrations


def start_counting(apps: Apps, _: object) -> None:
    last = apps.get_model("combat", "Hour").objects.filter(finished=True).order_by("number").last()
    if last:
        counted = {"after": last.number, "through": last.number}
        apps.get_model("contests", "CountedHours").objects.update_or_create(counted, pk=1)


class Migration(migrations.Migration):
    dependencies = [("contests", "0001_initial")]

    operations = [migrations.RunPython(start_counting, migrations.RunPython.noop)]
