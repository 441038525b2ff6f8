"""Gives each item JSON parameters, unpacked from the one string that earlier releases stored.

Ids and folds stay as they are, so that feeds keep their entries and no reminder is sent twice.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations, models

_ROWS_AT_ONCE = 500


def params_of(topic: str, detail: str) -> dict[str, Any]:
    match topic:
        case "billed" | "on_the_bill" | "offered" | "nights_bill" | "fight_soon":
            return {"starts_at": detail}
        case "night_over" | "card_ready":
            return {"hour": int(detail)}
        case "won" | "placed":
            return {"rank": int(detail)}
        case "season":
            return {"month": int(detail)}
        case "moved_up":
            wins, losses = detail.split()
            return {"wins": int(wins), "losses": int(losses)}
        case "hunted":
            return {"chance": float(detail)}
        case "laurel" | "renamed":
            return {topic: detail}
        case "took_over":
            return {"had_webhook": True}
    # The item's other columns already say what these three words did.
    return {} if detail in ("link", "level", "club") else {"reason": detail}


def unpack_details(apps: Any, schema_editor: Any) -> None:
    items = apps.get_model("news", "Item").objects
    alike = defaultdict(list)
    for pk, topic, detail in items.exclude(detail="").values_list("pk", "topic", "detail"):
        alike[topic, detail].append(pk)
    for (topic, detail), pks in alike.items():
        for start in range(0, len(pks), _ROWS_AT_ONCE):
            items.filter(pk__in=pks[start : start + _ROWS_AT_ONCE]).update(params=params_of(topic, detail))


class Migration(migrations.Migration):
    dependencies = [("news", "0007_find_device_sessions")]

    operations = [
        migrations.AddField(
            "item",
            "params",
            models.JSONField(default=dict, help_text="Whatever else its topic needs, such as a rank or a reason."),
        ),
        migrations.RunPython(unpack_details),
    ]
