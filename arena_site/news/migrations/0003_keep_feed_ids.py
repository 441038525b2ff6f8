"""Feeds keep the ids that they have given out, waits get their starts, and a club's challenges are no big moments."""

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Value
from django.db.models.functions import Coalesce


def mend_news(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("news", "Outlet").objects.update(
        id_base=Value(settings.ARENA_URL) if settings.ARENA_URL else F("site"),
        waits_since=Coalesce("last_tried_at", "not_before"),
    )
    apps.get_model("news", "Item").objects.filter(topic="challenged", club__isnull=False).update(is_big=False)


class Migration(migrations.Migration):
    dependencies = [("news", "0002_waits_and_feed_ids")]

    operations = [migrations.RunPython(mend_news, migrations.RunPython.noop)]
