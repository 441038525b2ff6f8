"""Notices that the database is lost, before an empty arena takes its place."""

from django.core.management.base import CommandError
from django.db import connection

from arena_site.launcher.backups import ledger
from arena_site.launcher.backups.history import has_players
from combat.models import Hour


class ArenaLost(CommandError):
    pass


def refuse_an_empty_arena() -> None:
    """An arena that has players and has yet to run an hour can have a backup from an upgrade, but no daily one."""
    if Hour._meta.db_table in connection.introspection.table_names() and Hour.objects.exists():
        return
    made = ledger.read()
    if not made or (has_players() and not any(each.is_daily for each in made)):
        return
    newest = next((each for each in reversed(made) if each.path.exists()), made[-1])
    where = connection.settings_dict["NAME"]
    raise ArenaLost(
        f"The database {where} holds no history, but this data folder has made backups, so no new arena is started.\n"
        "If the arena is in another database, check DATABASE_URL.\n"
        f"To get it back, stop every part and run `restore {newest.path} --replace`.\n"
        f"To start afresh, delete {ledger.location()}. The old backups are then left alone."
    )
