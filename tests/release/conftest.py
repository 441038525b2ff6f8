import subprocess

import pytest

from tests.release import kept
from tests.services.conftest import open_arena, postgres, redis, stack, template

__all__ = ["open_arena", "postgres", "redis", "stack", "template"]


@pytest.fixture
def backup(version, stack, tmp_path):
    path = tmp_path / "backup"
    path.write_bytes(kept.unpacked(version, stack))
    return path


@pytest.fixture
def released_arena(request, open_arena, version, stack, backup):
    """The database as the release left it, put there without any of today's code."""
    arena = open_arena(stack, None, ARENA_HOUR_SECONDS="3600", ARENA_SECRET_KEY=kept.SECRET_KEY)
    (arena.folder / "data").mkdir()
    if stack == "hosted":
        pg_restore = request.getfixturevalue("postgres").programs / "pg_restore"
        subprocess.run([pg_restore, "--dbname", arena.environment["DATABASE_URL"], backup], check=True)
    else:
        backup.rename(arena.folder / "data" / "arena.sqlite3")
    with arena.connect() as connection:  # from release 3, a backup leaves these out
        for key, data, expiry in kept.said(version)["keys"].get("sessions", ()):
            zone = "+00" if stack == "hosted" else ""
            connection.execute(f"INSERT INTO django_session VALUES ('{key}', '{data}', '{expiry}{zone}')")
        connection.commit()
    return arena
