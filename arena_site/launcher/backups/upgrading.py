"""What must happen before migrations change the database."""

from hashlib import sha256
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from arena_site.launcher.backups import making

_AGES = "SELECT relname, oid::bigint FROM pg_class WHERE relname = ANY(%s) AND pg_table_is_visible(oid)"


def back_up_before_migrating(pending: list[str], leftovers: list[str]) -> Path:
    """It leaves the leftover tables out, or the release that made the rest could not restore it."""
    occasion = sha256(" ".join(sorted(pending)).encode()).hexdigest()
    with making.one_at_a_time():
        new = making.make(occasion, is_daily=False, leaving_out=leftovers)
        making.delete_earlier_tries(new)
    return new.path


def leftover_tables() -> list[str]:
    """On PostgreSQL, an older release's `restore --replace` discards only the tables that it knows.

    The rest belong to no applied migration, and are older than every table that does. An oid tells a table's age.
    """
    if connection.vendor != "postgresql":
        return []
    loader = MigrationLoader(connection)
    applied = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes])
    migrated = {model._meta.db_table for model in applied.apps.get_models(include_auto_created=True)}
    with connection.cursor() as cursor:
        cursor.execute(_AGES, [connection.introspection.django_table_names(only_existing=True)])
        oids: dict[str, int] = dict(cursor.fetchall())
    oldest = min((oid for table, oid in oids.items() if table in migrated), default=0)
    return sorted(table for table, oid in oids.items() if oid < oldest)


def drop_tables(tables: list[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {', '.join(tables)} CASCADE")
