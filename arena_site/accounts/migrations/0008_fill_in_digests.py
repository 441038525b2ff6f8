"""Gives former names their digests, and shortens the providers' ids that only SQLite had room for."""

from hashlib import sha256

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from arena_site.accounts.spelling import look_digest

LONGEST_UID = 191


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for former in apps.get_model("accounts", "FormerName").objects.all():
        former.digest = look_digest(former.name_key or "")
        former.save()
    for link in apps.get_model("socialaccount", "SocialAccount").objects.filter(provider="oidc"):
        if len(link.uid) > LONGEST_UID:
            mark, _, sub = link.uid.partition(":")
            link.uid = f"{mark}:sha256:{sha256(sub.encode()).hexdigest()}"
            link.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_recent_changes")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
