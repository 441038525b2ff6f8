"""Notices that the database is lost, before an empty arena takes its place."""

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from arena_site.backups import ledger
from arena_site.backups.arena_identity import has_players, running_history


class ArenaLost(CommandError):
    pass


def refuse_an_empty_arena() -> None:
    """Raises ArenaLost if the database is empty but has backups.

    One with players and no hours yet may have a backup from an upgrade.
    """
    if running_history().hours:
        return
    made = ledger.read()
    if not (ledger.is_damaged() or any(each.is_daily or not has_players() for each in made)):
        return
    newest = next((each.path for each in reversed(made) if each.path.exists()), settings.ARENA_BACKUP_DIR / "FILE")
    old_file = settings.ARENA_DATA_DIR / "arena.sqlite3"
    if connection.vendor == "postgresql" and old_file.exists() and newest.suffix == old_file.suffix:
        remedy = f"To bring it over from SQLite, run `move_from_sqlite {old_file}`."
    else:
        remedy = f"To get it back, stop every part and run `restore {newest} --replace`."
    raise ArenaLost(
        f"The database {connection.settings_dict['NAME']} holds no history, but this data folder has made backups, "
        "so no new arena is started.\n"
        f"If the arena is in another database, check DATABASE_URL.\n{remedy}\n"
        f"To start afresh, delete {ledger.location()}. The old backups are then left alone."
    )
