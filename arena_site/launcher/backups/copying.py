"""Copies the whole database out to a file and back, with each database's own means, while the game runs."""

import glob
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import connection

from arena_site.common.text import one_line
from combat.models import Hour

_MAKERS = {b"SQLite format 3\x00": "SQLite", b"PGDMP": "PostgreSQL"}
_SESSIONS = Session._meta.db_table
_LOCK_ATTEMPTS = 60
_LOCK_NOT_AVAILABLE = "55P03"


class BackupError(Exception):
    in_brief = "The log says why."
    """For anyone to read, so it names no path and no server."""


class ProgramMissing(BackupError):
    in_brief = "PostgreSQL's client programs, pg_dump and pg_restore, are not installed."


def back_up(path: Path) -> None:
    """The file appears whole and checked, or not at all. Only its owner may read it: it holds password hashes.

    It leaves out the sessions, each of which would let its reader act as a player.
    """
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=_draft_prefix(path)) as folder:
        draft = Path(folder, "unfinished")
        draft.touch(mode=0o600)
        if connection.vendor == "postgresql":
            tables = *(f"--table={name}" for name in _tables()), f"--exclude-table-data={_SESSIONS}"
            _run("pg_dump", "--format=custom", f"--file={draft}", *tables)
        else:
            _back_up_sqlite(draft)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        _check(draft)
        draft.replace(path)


def remove_drafts_of(path: Path) -> None:
    """What `back_up` leaves if it is killed."""
    for folder in path.parent.glob(f"{glob.escape(_draft_prefix(path))}*"):
        shutil.rmtree(folder)


def database_size() -> int:
    """In bytes. A backup is no larger."""
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    on_postgresql = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(on_postgresql if connection.vendor == "postgresql" else on_sqlite)
        return int(cursor.fetchone()[0])


def restore(path: Path) -> None:
    """Replaces everything in one transaction, so a failure changes nothing."""
    with path.open("rb") as file:
        start = file.read(16)
    maker = next((name for mark, name in _MAKERS.items() if start.startswith(mark)), None)
    if maker is None:
        raise _not_a_backup(path)
    if maker != connection.display_name:
        raise BackupError(f"{path} is a backup from {maker}, but this arena is on {connection.display_name}.")
    if connection.vendor == "postgresql":
        _restore_postgresql(path)
    else:
        _restore_sqlite(path)


def _draft_prefix(path: Path) -> str:
    return f".unfinished-{path.name[:50]}-"


def _check(path: Path) -> None:
    """Reads it all through."""
    if connection.vendor == "postgresql":
        _unpack(path, Path(os.devnull))
    else:
        _opened(path).close()


def _opened(path: Path) -> sqlite3.Connection:
    source = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    with suppress(sqlite3.DatabaseError):
        source.execute(f"SELECT count(*) FROM {Hour._meta.db_table}")
        if source.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
            return source
    source.close()
    raise _not_a_backup(path)


def _unpack(path: Path, script: Path) -> None:
    if f" {Hour._meta.db_table} " not in _run("pg_restore", "--list", str(path.resolve()), connected=False):
        raise _not_a_backup(path)
    try:
        _run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(path.resolve()), connected=False)
    except BackupError as error:
        raise BackupError(f"{path} cannot be unpacked, and may be damaged. {error}") from None


def _back_up_sqlite(path: Path) -> None:
    connection.ensure_connection()
    connection.connection.execute("VACUUM INTO ?", [str(path)])  # a plain copy has deleted rows in its free pages
    with closing(sqlite3.connect(path)) as copy:
        copy.executescript(f"PRAGMA secure_delete=ON; DELETE FROM {_SESSIONS}")


def _restore_sqlite(path: Path) -> None:
    def stop_if_locked(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would otherwise wait for ever
            raise BackupError("The database stayed locked, so nothing was restored. Stop what is writing to it.")

    with closing(_opened(path)) as source:
        connection.ensure_connection()
        source.backup(connection.connection, progress=stop_if_locked)


def _restore_postgresql(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Unpacked in full first: psql would commit whatever part of a damaged file it was given.
        _unpack(path, unpacked := Path(folder, "restore.sql"))
        _blank_out_newer_settings(unpacked)
        # Waiting briefly and trying again keeps the drop from deadlocking with a running hour or request.
        drop = f"--command=SET lock_timeout = 200; DROP TABLE IF EXISTS {', '.join(_tables())} CASCADE"
        settings = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=verbose"
        for _ in range(_LOCK_ATTEMPTS):
            try:
                _run("psql", *settings, "--command=SET client_min_messages = error", drop, f"--file={unpacked}")
                return
            except BackupError as error:
                if _LOCK_NOT_AVAILABLE not in str(error):
                    raise
                time.sleep(0.2)
    raise BackupError("The tables stayed in use, so nothing was restored. Wait for any audit or export to end.")


def _blank_out_newer_settings(script: Path) -> None:
    """From version 17, pg_restore begins with a setting that older servers refuse. None has need of it."""
    with script.open("r+b") as file:
        if (place := file.read(4096).find(b"\nSET transaction_timeout = 0;\n")) >= 0:
            file.seek(place + 1)
            file.write(b"-- ")


def _tables() -> Sequence[str]:
    return ["django_migrations", *sorted(connection.introspection.django_table_names(only_existing=True))]


def _run(program: str, *options: str, connected: bool = True) -> str:
    """One of PostgreSQL's client programs. The password goes by the environment, never the command line."""
    from psycopg.conninfo import make_conninfo  # here, so that an arena on SQLite never loads it
    from psycopg.pq import Conninfo

    # As Django itself connects, so that all that DATABASE_URL says is kept.
    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    address = {name: value for name, value in connection.get_connection_params().items() if name in known}
    secrets = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
    command = [program, *options, *(["--no-password", f"--dbname={make_conninfo(**address)}"] if connected else [])]
    try:
        done = subprocess.run(command, env={**os.environ, **secrets}, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise ProgramMissing(f"{program} is not installed. It comes with PostgreSQL's client programs.") from None
    if done.returncode:
        raise BackupError(f"{program} failed: {one_line(done.stderr)}")
    return done.stdout


def _not_a_backup(path: Path) -> BackupError:
    return BackupError(f"{path} is damaged, or is not a file that `backup` made.")
