"""Joins each device to the session that subscribed it, which holds the token of its outlet."""

from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_sessions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    devices = dict(apps.get_model("news", "Device").objects.values_list("outlet__token", "pk"))
    if not devices:
        return
    links, store = apps.get_model("news", "DeviceSession").objects, SessionStore()
    # The latest to expire comes last, and so wins if a browser has subscribed under two.
    for session in apps.get_model("sessions", "Session").objects.order_by("expire_date").iterator():
        if device := devices.get(store.decode(session.session_data).get("device", "")):
            links.update_or_create({"session_key": session.session_key}, device_id=device)


class Migration(migrations.Migration):
    dependencies = [("news", "0006_device_sessions"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(find_sessions, migrations.RunPython.noop)]
