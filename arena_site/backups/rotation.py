"""Makes one of the arena's own backups, and deletes those that it has made needless."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from arena_site.backups import folder_checks, ledger
from arena_site.backups.arena_identity import history_in
from arena_site.backups.dump_and_restore import BackupError, back_up, remove_drafts_of
from arena_site.backups.ledger import Made
from arena_site.common.process_locks import data_folder_lock
from arena_site.common.text import one_line
from arena_site.common.tokens import new_token


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Locks the arena's own backups against other processes, and turns any storage error into a BackupError."""
    try:
        with data_folder_lock("backups-made"):
            yield
    except (OSError, sqlite3.Error, Error) as error:
        raise BackupError(one_line(error)) from error


def make(occasion: str, is_daily: bool, leaving_out: Collection[str] = ()) -> Made:
    """Makes a backup and lists it in the ledger. `leaving_out` names tables to skip."""
    folder_checks.prepare()
    earlier, new = ledger.read(), Made(_new_name(is_daily), occasion, is_daily)
    for each in earlier:
        remove_drafts_of(each.path)
    # The ledger is written first, so that the next attempt knows which files a killed attempt left.
    ledger.write([*earlier, new])
    try:
        back_up(new.path, leaving_out)
    except Exception:
        ledger.write(earlier)
        raise
    return new


def delete_old_dailies(newest: Made) -> None:
    """Keeps one a day, for so many days. It also keeps any that holds hours which no later backup has."""
    dailies = [each for each in ledger.read() if each.is_daily and each.path.exists()]
    _delete([each for each in dailies if each.occasion == newest.occasion and _is_covered(each, dailies)])
    dailies = [each for each in dailies if each.path.exists()]
    _delete([each for each in dailies[: -settings.ARENA_BACKUPS] if _is_covered(each, dailies)])


def delete_earlier_tries(newest: Made) -> None:
    """Deletes the backups of earlier tries at an upgrade, which would fill the disk if it failed at every restart."""
    tries = [each for each in ledger.read() if each.occasion == newest.occasion and each != newest]
    if history := history_in(newest.path):
        _delete([each for each in tries if history_in(each.path) == history])


def _is_covered(backup: Made, dailies: list[Made]) -> bool:
    """Whether a later backup holds all that this one does. One that cannot be read is never covered."""
    own = history_in(backup.path)
    later = (history_in(each.path) for each in reversed(dailies[dailies.index(backup) + 1 :]))
    return own is not None and any(each and each.covers(own) for each in later)


def _delete(needless: list[Made]) -> None:
    """Deletes backups and takes them off the ledger.

    A file that is only missing stays listed, since it may come back.
    """
    for each in needless:
        each.path.unlink()
    ledger.write([each for each in ledger.read() if each not in needless])


def _new_name(is_daily: bool) -> str:
    """Names a backup. Its last letters keep it apart from another arena's in the same folder."""
    kind, ending = "daily" if is_daily else "before-upgrade", "dump" if connection.vendor == "postgresql" else "sqlite3"
    return f"{kind}-{timezone.now():%Y-%m-%d}-{new_token(6)}.{ending}"
