"""What must happen before migrations change the database."""

from pathlib import Path

from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import ForeignKey, Model

from arena_site.backups import ledger, rotation
from arena_site.backups.arena_identity import history_in, running_history


def backup_of_an_unfinished_upgrade(pending: list[str]) -> Path | None:
    """Finds the backup from before an upgrade that stopped halfway. A new one would suit neither release."""
    last = next((each for each in reversed(ledger.read()) if not each.is_daily), None)
    if last and set(pending) < set(last.occasion.split()) and history_in(last.path) == running_history():
        return last.path
    return None


def back_up_before_migrating(pending: list[str]) -> Path:
    with rotation.one_at_a_time():
        new = rotation.make(" ".join(sorted(pending)), is_daily=False, leaving_out=leftover_tables())
        rotation.delete_earlier_tries(new)
    return new.path


def leftover_tables() -> list[str]:
    """On PostgreSQL, an older release's `restore --replace` discards only the tables that it knows.

    The rest belong to no applied migration, and have lost their foreign keys to the tables that were discarded.
    A backup leaves them out, or that release could not restore it.
    """
    if connection.vendor != "postgresql":
        return []
    loader = MigrationLoader(connection)
    applied = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes])
    migrated = {model._meta.db_table for model in applied.apps.get_models(include_auto_created=True)}
    strays = set(connection.introspection.django_table_names(only_existing=True)) - migrated
    models = [model for model in apps.get_models() if model._meta.db_table in strays]
    return sorted(strays) if any(_has_lost_a_key(model, migrated) for model in models) else []


def drop_leftover_tables() -> list[str]:
    if tables := leftover_tables():
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE {', '.join(tables)} CASCADE")
    return tables


def _has_lost_a_key(model: type[Model], migrated: set[str]) -> bool:
    with connection.cursor() as cursor:
        constrained = connection.introspection.get_relations(cursor, model._meta.db_table)
    keys = [each for each in model._meta.local_fields if isinstance(each, ForeignKey)]
    keys = [each for each in keys if each.db_constraint]  # type: ignore[attr-defined]
    return any(each.target_field.model._meta.db_table in migrated and each.column not in constrained for each in keys)
