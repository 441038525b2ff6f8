"""What an arena with no settings keeps safe."""

import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.services.programs import free_port, wait_for
from tests.services.visitor import Visitor

pytestmark = pytest.mark.services

SYNCHRONOUS = "from django.db import connection; print(connection.cursor().execute('PRAGMA synchronous').fetchone()[0])"
FULL = 2


def test_sqlite_waits_for_the_disk_even_after_an_hour_that_did_not(open_arena):
    an_hour = "from django.core.management import call_command; call_command('run_hour'); "
    assert open_arena("embedded").python(an_hour + SYNCHRONOUS).split()[-1] == str(FULL)


def test_the_database_is_private_in_a_folder_that_is_not(open_arena):
    arena = open_arena("embedded", None)
    (data := arena.folder / "data").mkdir(mode=0o755)
    arena.serve("--only", "web")
    Visitor(arena).sign_up("Livia")
    assert {path.name: path.stat().st_mode & 0o777 for path in data.glob("arena.sqlite3*")} == {
        f"arena.sqlite3{ending}": 0o600 for ending in ("", "-shm", "-wal")
    }
    arena.stop()
    (data / "arena.sqlite3").chmod(0o644)  # as an earlier version left it
    arena.output("migrate")
    assert (data / "arena.sqlite3").stat().st_mode & 0o777 == 0o600


def test_the_data_folder_is_made_though_the_key_comes_from_elsewhere(open_arena):
    arena = open_arena("embedded", None, ARENA_SECRET_KEY="k" * 50)
    assert "Applying" in arena.output("migrate")


def test_a_crowd_is_served_under_a_limit_of_256_open_files(open_arena):
    arena = open_arena("embedded")
    arena.port = free_port()
    limited = f"import os, resource, sys; resource.setrlimit({resource.RLIMIT_NOFILE}, (256, 256)); "
    run = "os.execv(sys.argv[1], sys.argv[1:])"
    arena.start(
        arena.manage[0], "-c", limited + run, *arena.manage, "serve", "--only", "web", "--port", str(arena.port)
    )
    wait_for(lambda: f":{arena.port}/" in arena.log())
    livia = Visitor(arena).sign_up("Livia")
    with ExitStack() as idle, ThreadPoolExecutor(200) as crowd:
        for _ in range(60):
            idle.enter_context(socket.create_connection(("127.0.0.1", arena.port)))
        statuses = set(crowd.map(livia.get, ["/stable/"] * 400))
    assert {200} <= statuses <= {200, 429}
    assert "open files" not in arena.log()
    assert "Traceback" not in arena.log()


def test_the_demo_signs_nobody_out_of_the_arena_beside_it(open_arena):
    real, demo = open_arena("embedded"), open_arena("embedded", ARENA_IS_DEMO="1")
    real.serve("--only", "web")
    demo.serve("--only", "web")
    livia = Visitor(real).sign_up("Livia")
    own = {cookie.name: cookie.value for cookie in livia.cookies}
    guest = Visitor(demo).sign_up("Guest")
    assert {cookie.name for cookie in guest.cookies} == {f"demo_{name}" for name in own}
