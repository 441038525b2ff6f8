"""The benchmark's arenas. Each is made once, in SQLite, and kept; measurements get a copy."""

import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psycopg

from combat.rules.versions import LATEST
from tests.benchmarks.probe import Probe
from tests.services.harness import Arena
from tests.services.programs import Postgres

KEPT = Path(tempfile.gettempdir(), "arena-benchmark")
# Gladiators in the arena, and hours of 100 battles.
BULK = {"small": (1_000, 100), "young": (10_000, 100), "year": (10_000, 8_760), "crowd": (100_000, 2_000)}
# Hours really played, for the audit. Both have the same gladiators.
PLAYED = {"short": 20, "long": 300}

_REAL_HOURS = 2


def _arena(folder, **settings):
    arena = Arena(folder)
    own = {name: value for name, value in arena.environment.items() if not name.startswith("ARENA_")}
    arena.environment = own | {
        "ARENA_DATA_DIR": str(folder / "data"),
        "OPENBLAS_NUM_THREADS": "1",
        "ARENA_BACKUPS": "0",
    }
    arena.environment |= {"DATABASE_URL": "", "REDIS_URL": "", "EMAIL_URL": "", "ARENA_RULES": str(LATEST.number)}
    arena.environment |= settings
    return arena


def _original(kept, name):
    folder = kept / name
    if not folder.exists():
        print(f"Making the {name} arena in {folder}", file=sys.stderr)
        draft = Path(tempfile.mkdtemp(dir=kept))
        # Version 2 fills every hour, and so makes the longest history.
        with Probe(_arena(draft, ARENA_RULES="2")) as probe:
            probe("work.command", "migrate")
            if name in BULK:
                gladiators, hours = BULK[name]
                probe("bulk.load", gladiators, hours - _REAL_HOURS)
                probe("work.hours", _REAL_HOURS)
            elif name in PLAYED:
                probe("work.command", "simulate", "2", "--seed=1", "--entries-per-day=3600")
                probe("work.hours", PLAYED[name] - 2)
        draft.rename(folder)
    _arena(folder).output("migrate", timeout=None)
    return folder


class KeptPostgres(Postgres):
    """Keeps its databases from run to run, and waits for the disk as a real server does."""

    stop_signal = signal.SIGINT

    def __init__(self, folder):
        super().__init__()
        if folder.exists():
            shutil.rmtree(self.folder)
        else:
            shutil.move(self.folder, folder)
        self.folder, self.password = folder, (folder / "password").read_text()

    def command(self):
        return [part for part in super().command() if part != "-F"]

    def execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None


class Fixtures(ExitStack):
    def __init__(self, database, kept=KEPT):
        super().__init__()
        kept.mkdir(exist_ok=True)
        self.kept, self.postgres, self.opened = kept, None, {}
        self.scratch = Path(self.enter_context(tempfile.TemporaryDirectory(dir=kept)))
        if database == "postgres":
            self.postgres = KeptPostgres(kept / "postgres")
            self.callback(self.postgres.stop)
            self.postgres.start()

    def __getitem__(self, name):
        """Any other name than those above gives an empty arena."""
        if name not in self.opened:
            if self.postgres:
                arena = _arena(self.scratch / name, DATABASE_URL=self._postgres_copy(name))
            else:
                arena = _arena(shutil.copytree(_original(self.kept, name), self.scratch / name))
            self.callback(arena.stop)
            self.opened[name] = arena
        return self.opened[name]

    def _postgres_copy(self, name):
        server = self.postgres
        is_new = not server.execute(f"SELECT 1 FROM pg_database WHERE datname = '{name}'")
        url = server.new_database() if is_new else server.url(name)
        _arena(self.scratch / name, DATABASE_URL=url).output("migrate", timeout=None)
        if is_new:
            source = _original(self.kept, name) / "data" / "arena.sqlite3"
            _arena(self.scratch / name, DATABASE_URL=url).output("move_from_sqlite", source, timeout=None)
            with psycopg.connect(url, autocommit=True) as moved:
                moved.execute("VACUUM")  # as autovacuum would have
            server.execute(f'ALTER DATABASE {url.rpartition("/")[2]} RENAME TO "{name}"')
        server.execute(f"DROP DATABASE IF EXISTS {name}_copy")
        server.execute(f'CREATE DATABASE {name}_copy TEMPLATE "{name}" STRATEGY FILE_COPY')
        return server.url(f"{name}_copy")
