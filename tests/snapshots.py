"""Plays a fixture's arena once in each process, and afterwards only copies its rows in."""

from functools import wraps

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from arena_site.common import clock

_OUR_APPS = (
    "accounts",
    "gladiators",
    "combat",
    "titles",
    "hourly",
    "clubs",
    "fight_night",
    "contests",
    "gauntlet",
    "news",
)


def played_once(fill):
    """For a function that fills an empty database. An arena ends at the current hour, so each hour has its own."""
    kept = {}

    @wraps(fill)
    def filled():
        hour = clock.hour_start(timezone.now())
        if hour in kept:
            _put_back(kept[hour])
        else:
            fill()
            kept[hour] = _rows()

    return filled


def _models():
    return [model for app in _OUR_APPS for model in apps.get_app_config(app).get_models()]


def _rows():
    with connection.cursor() as cursor:
        tables = {}
        for model in _models():
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            tables[model._meta.db_table] = cursor.fetchall()
        return tables


@transaction.atomic
def _put_back(tables):
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            if rows:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
