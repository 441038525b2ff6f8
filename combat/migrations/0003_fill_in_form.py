"""Gives each existing gladiator the form that its battles earned."""

from collections import defaultdict
from typing import Any

from django.db import migrations

_FORM_FIGHTS = 50
_AT_ONCE = 500


def fill_in_form(apps: Any, schema_editor: Any) -> None:
    record, appearance = apps.get_model("combat", "Record"), apps.get_model("combat", "Appearance")
    everyone = list(record.objects.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(everyone), _AT_ONCE):
        fights = appearance.objects.filter(gladiator__in=everyone[start : start + _AT_ONCE]).exclude(result="draw")
        recent: defaultdict[int, int] = defaultdict(int)
        for gladiator, result in fights.order_by("gladiator", "battle").values_list("gladiator", "result"):
            recent[gladiator] = (recent[gladiator] << 1 | (result == "win")) % 2**_FORM_FIGHTS
        rows = [record(pk=gladiator, recent_fights=bits) for gladiator, bits in recent.items()]
        record.objects.bulk_update(rows, ["recent_fights"])


class Migration(migrations.Migration):
    dependencies = [("combat", "0002_versions_of_the_rules")]

    operations = [migrations.RunPython(fill_in_form, migrations.RunPython.noop)]
