"""Copies an arena from SQLite into PostgreSQL, a row at a time, so that any length of history fits in memory."""

from contextlib import closing
from pathlib import Path

from django.db import connection, transaction

from arena_site.backups.dump_and_restore import open_read_only

_MIGRATIONS = "SELECT app, name FROM django_migrations"


class CannotMove(Exception):
    pass


def copy_from_sqlite(path: Path) -> int:
    """Copies every row into a migrated database, in one transaction, and returns how many there were."""
    with closing(open_read_only(path)) as source, transaction.atomic(), connection.cursor() as target:
        source.execute("BEGIN")  # The transaction makes every read see one snapshot of the source.
        target.execute(_MIGRATIONS)
        if set(source.execute(_MIGRATIONS)) != set(target.fetchall()):
            raise CannotMove(f"{path} is from another version. Run `migrate` on it first, without DATABASE_URL.")
        tables, count = sorted(connection.introspection.django_table_names(only_existing=True)), 0
        target.execute(f"TRUNCATE {', '.join(tables)}")  # Migrations have already put rows in a few tables.
        for table in tables:
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with connection.wrap_database_errors, target.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
                    count += 1
        # The highest id ever used, not the highest left, since read marks and links may name a row that has gone.
        for table, highest in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            if table in tables:
                target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, highest])
        target.execute("ANALYZE")
    return count
