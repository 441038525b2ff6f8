"""Copies the whole database out to a file and back, with each database's own means."""

import glob
import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import connection

from arena_site.common.text import one_line
from arena_site.news.models import DeviceSession
from combat.models import Hour

_MAKERS = {b"SQLite format 3\x00": "SQLite", b"PGDMP": "PostgreSQL"}
_WITH_SESSION_KEYS = Session._meta.db_table, DeviceSession._meta.db_table


class BackupError(Exception):
    in_brief = "The log says why."
    """A reason that anyone may read, so it names no path and no server."""


class ProgramMissing(BackupError):
    in_brief = "PostgreSQL's client programs, pg_dump and pg_restore, are not installed."


def back_up(path: Path, leaving_out: Collection[str] = ()) -> None:
    """The file appears whole and checked, or not at all. Only its owner may read it: it holds password hashes.

    It leaves out the sessions, each of which would let its reader act as a player. `leaving_out` names more
    tables, and is for PostgreSQL alone.
    """
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=_draft_prefix(path)) as folder:
        draft = Path(folder, "unfinished")
        draft.touch(mode=0o600)
        if connection.vendor == "postgresql":
            tables = [f"--table={name}" for name in _tables() if name not in leaving_out]
            no_keys = [f"--exclude-table-data={name}" for name in _WITH_SESSION_KEYS]
            run_client("pg_dump", "--format=custom", f"--file={draft}", *tables, *no_keys)
        else:
            _back_up_sqlite(draft)
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        _check(draft)
        draft.replace(path)


def remove_drafts_of(path: Path) -> None:
    """Deletes the unfinished files that `back_up` leaves if it is killed."""
    for folder in path.parent.glob(f"{glob.escape(_draft_prefix(path))}*"):
        shutil.rmtree(folder)


def database_size() -> int:
    """Returns the size in bytes. A backup is no larger."""
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    on_postgresql = "SELECT pg_database_size(current_database())"
    with connection.cursor() as cursor:
        cursor.execute(on_postgresql if connection.vendor == "postgresql" else on_sqlite)
        return int(cursor.fetchone()[0])


def restore(path: Path) -> None:
    """Replaces everything in one transaction, so a failure changes nothing."""
    maker = maker_of(path)
    if maker != connection.display_name:
        raise BackupError(f"{path} is a backup from {maker}, but this arena is on {connection.display_name}.")
    if connection.vendor == "postgresql":
        _restore_postgresql(path)
    else:
        _restore_sqlite(path)


def maker_of(path: Path) -> str:
    """Returns the kind of database that a backup came from, as Django spells it."""
    with path.open("rb") as file:
        start = file.read(16)
    maker = next((name for mark, name in _MAKERS.items() if start.startswith(mark)), None)
    if maker is None:
        raise _not_a_backup(path)
    return maker


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def _draft_prefix(path: Path) -> str:
    return f".unfinished-{path.name[:50]}-"


def _check(path: Path) -> None:
    """Reads the whole backup, and raises if it is damaged."""
    if connection.vendor == "postgresql":
        _unpack(path, Path(os.devnull))
    else:
        _opened(path).close()


def _opened(path: Path) -> sqlite3.Connection:
    source = open_read_only(path)
    with suppress(sqlite3.DatabaseError):
        source.execute(f"SELECT count(*) FROM {Hour._meta.db_table}")
        if source.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
            return source
    source.close()
    raise _not_a_backup(path)


def _unpack(path: Path, script: Path) -> None:
    if f" {Hour._meta.db_table} " not in run_client("pg_restore", "--list", str(path.resolve()), connected=False):
        raise _not_a_backup(path)
    try:
        run_client(
            "pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(path.resolve()), connected=False
        )
    except BackupError as error:
        raise BackupError(f"{path} cannot be unpacked, and may be damaged. {error}") from None


def _back_up_sqlite(path: Path) -> None:
    connection.ensure_connection()
    connection.connection.execute("VACUUM INTO ?", [str(path)])  # a plain copy has deleted rows in its free pages
    with closing(sqlite3.connect(path)) as copy:
        deletions = "".join(f"DELETE FROM {name};" for name in _tables() if name in _WITH_SESSION_KEYS)
        copy.executescript(f"PRAGMA secure_delete=ON; {deletions}")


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
        drop = f"--command=SET lock_timeout = '20s'; DROP TABLE IF EXISTS {', '.join(_tables())} CASCADE"
        settings = "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"
        run_client("psql", *settings, "--command=SET client_min_messages = error", drop, f"--file={unpacked}")


def _blank_out_newer_settings(script: Path) -> None:
    """From version 17, pg_restore begins with a setting that older servers refuse. None has need of it."""
    with script.open("r+b") as file:
        if (place := file.read(4096).find(b"\nSET transaction_timeout = 0;\n")) >= 0:
            file.seek(place + 1)
            file.write(b"-- ")


def _tables() -> list[str]:
    return ["django_migrations", *sorted(connection.introspection.django_table_names(only_existing=True))]


def run_client(program: str, *options: str, connected: bool = True) -> str:
    """Runs one of PostgreSQL's client programs. The password goes by the environment, not the command line."""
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
