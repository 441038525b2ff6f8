"""The operator's path, with real programs."""

import ctypes
import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.services.programs import free_port, wait_for
from tests.services.visitor import Visitor, drafts

pytestmark = pytest.mark.services

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def obey_permissions():
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0


def test_stalled_uploads_hold_up_no_page_and_the_pool_holds_four_connections(open_arena):
    arena = open_arena("hosted", "crowded", ARENA_HOUR_SECONDS="3600")
    arena.serve("--only", "web")
    players = [Visitor(arena).sign_up(f"player{number}") for number in range(6)]
    others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND usename IS NOT NULL"
    with ExitStack() as stalled, ThreadPoolExecutor(12) as pool:
        for _ in range(20):
            upload = stalled.enter_context(socket.create_connection(("127.0.0.1", arena.port)))
            upload.sendall(b"POST /build/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nname=")
        pages = [pool.submit(player.get, f"/battles/{number}/charts/") for number in range(1, 6) for player in players]
        pages += [pool.submit(player.get, "/stable/") for player in players * 5]
        connections = set()
        while not all(page.done() for page in pages):
            connections.add(arena.query(others)[0][0])
        assert {page.result() for page in pages} <= {200, 429}
        assert {page.result() for page in pages[30:]} == {200}
        assert players[0].post("/clubs/", name="Still Open") == 302
        huge = {"name": "x" * 2**20}
        assert players[0].post("/clubs/", **huge) == 413
        assert upload.recv(100).startswith(b"HTTP/1.1 408")
        assert {player.get("/stable/") for player in players} == {200}  # while they are still connected
    assert 1 < max(connections) <= 4


def test_two_first_starts_at_once_both_succeed(open_arena, stack):
    arena, ports = open_arena(stack, None), (free_port(), free_port())
    starts = [arena.start(*arena.manage, "serve", "--only", "web", "--port", str(port)) for port in ports]
    wait_for(lambda: arena.log().count("is open at") == 2 or any(each.poll() is not None for each in starts), 120)
    for arena.port in ports:
        assert Visitor(arena).get("/rules/") == 200


def test_a_demo_that_is_killed_while_setting_up_starts_again_whole(open_arena):
    arena = open_arena("embedded", None)
    (file := arena.folder / "arena.env").write_text("DATABASE_URL=postgres:///not_for_the_demo?host=/no/such/folder")
    arena.environment["ARENA_ENV_FILE"] = str(file)
    first = arena.start(*arena.manage, "serve", "--demo", "--port", str(free_port()))
    wait_for(lambda: "hour/s" in arena.log().partition("2/336")[2] or "s/hour" in arena.log().partition("2/336")[2])
    os.killpg(first.pid, signal.SIGKILL)
    first.wait()
    arena.start(*arena.manage, "serve", "--demo", "--port", str(free_port()))
    wait_for(lambda: "A finished league" in arena.log(), 300)
    assert "Played 336 hours" in arena.log()


def test_backup_and_export_work_from_a_read_only_folder(open_arena):
    arena = open_arena("embedded", "crowded")
    history, data = arena.output("export_history"), Path(arena.environment["ARENA_DATA_DIR"])
    for path in *data.iterdir(), data:
        path.chmod(0o500)
    try:
        assert "cannot be used" in arena.run("run_hour", preexec_fn=obey_permissions).stderr
        assert arena.output("export_history", preexec_fn=obey_permissions) == history
        arena.output("backup", arena.folder / "kept", preexec_fn=obey_permissions)
    finally:
        data.chmod(0o700)
    fresh = open_arena("embedded")
    fresh.output("restore", arena.folder / "kept")
    assert fresh.output("export_history") == history


def test_commands_read_the_settings_file(open_arena):
    arena = open_arena("embedded", "crowded")
    file = arena.folder / "arena.env"
    folder = arena.environment.pop("ARENA_DATA_DIR")
    file.write_text(f'# The arena\r\n; its home\n  ARENA_DATA_DIR = "{folder}"\n\nARENA_HOUR_SECONDS=x\n')
    arena.environment["ARENA_ENV_FILE"] = str(file)
    assert "clean: 1 hours" in arena.output("audit")
    file.write_text("DATABASE_URL: postgres://arena:hunter2@host/arena")
    assert arena.refusal("audit") == f"Line 1 of {file} is not a setting. Write each as NAME=value."
    arena.environment |= {"ARENA_ENV_FILE": str(arena.folder / "missing"), "ARENA_DATA_DIR": str(arena.folder / "new")}
    assert "missing cannot be read" in arena.refusal("audit")


def test_backups_go_by_the_whole_address_and_outlast_a_newer_client(open_arena, tmp_path):
    arena = open_arena("hosted", "crowded")
    history, url = arena.output("export_history"), urlsplit(arena.environment["DATABASE_URL"])
    query = f"host={url.hostname}&port={url.port}&options=-c%20search_path%3Dpublic"
    arena.environment["DATABASE_URL"] = f"postgres://{url.username}:{url.password}@{url.path}?{query}"
    (newer := tmp_path / "pg_restore").write_text(f"""#!/bin/sh
        {shutil.which("pg_restore")} "$@" || exit
        for word; do case $word in --file=*)
            sed -i '/^SET transaction_t/d; s/^SET lock_timeout.*/&\\nSET transaction_timeout = 0;/' "${{word#*=}}"
        esac; done
    """)
    newer.chmod(0o755)
    arena.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    arena.output("backup", "kept")
    arena.output("restore", "kept", "--replace")
    assert arena.output("export_history") == history


def test_an_arena_moves_from_sqlite_to_postgresql_and_plays_on(open_arena):
    old, new = open_arena("embedded", None, ARENA_HOUR_SECONDS="3600"), open_arena("hosted", ARENA_HOUR_SECONDS="3600")
    old.output("simulate", "26", "--seed", "1")
    (gone,) = drafts(old, "Ann", 1)
    old.python(f"from gladiators.models import Gladiator; Gladiator.objects.filter(pk={gone}).delete()")
    assert "cannot be read as an arena" in new.refusal("move_from_sqlite", old.folder / "data/secret_key")
    new.output("move_from_sqlite", old.folder / "data/arena.sqlite3")
    assert new.output("export_history", "--contests") == old.output("export_history", "--contests")
    assert drafts(new, "Ann", 1) == [gone + 1]
    assert "Hour 27" in new.output("run_hour")
    assert "clean" in new.output("audit")
    assert "already" in new.refusal("move_from_sqlite", old.folder / "data/arena.sqlite3")
