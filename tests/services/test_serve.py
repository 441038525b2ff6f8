import json
import os
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.request import ProxyHandler, build_opener

import pytest

from tests import examples
from tests.services.harness import children, descendants, living_processes
from tests.services.programs import wait_for

pytestmark = pytest.mark.services


def serves_files(arena):
    try:
        with build_opener(ProxyHandler({})).open(
            f"http://127.0.0.1:{arena.port}/static/fonts/OFL-Bangers.txt", timeout=30
        ):
            return True
    except OSError:
        return False


def test_a_new_arena_fights_hour_after_hour_until_sigterm(open_arena):
    arena = open_arena("embedded", None)
    serve = arena.serve()
    assert serves_files(arena)
    arena.wait_for_hours(2)
    family = descendants(serve.pid)
    serve.terminate()
    assert serve.wait() == 0
    assert len(family) >= 4
    wait_for(lambda: not family & living_processes().keys())
    assert arena.hours()[0].battle_count == 12
    assert f"The Arena is open at http://127.0.0.1:{arena.port}/" in arena.log()
    assert "Hour 1 (" in arena.log()
    assert "Traceback" not in arena.log()
    assert sorted(path.name for path in arena.folder.iterdir()) == ["data", "log"]
    arena.check()


def test_the_first_hour_comes_at_start_up_and_ctrl_c_stops_every_child(open_arena):
    arena = open_arena("embedded", ARENA_HOUR_SECONDS="3600")
    serve = arena.serve()
    wait_for(lambda: "Hour 1 (" in arena.log(), seconds=45)  # before the first of the ticks that come each minute
    family = descendants(serve.pid)
    os.killpg(serve.pid, signal.SIGINT)
    assert serve.wait() == 0
    wait_for(lambda: not family & living_processes().keys())
    assert arena.log().endswith("The Arena has stopped.\n")
    assert "Traceback" not in arena.log()


def test_killed_children_are_restarted(open_arena):
    arena = open_arena("embedded")
    serve = arena.serve()
    assert serves_files(arena)
    killed = descendants(serve.pid)
    for pid in children(serve.pid):
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: not killed & living_processes().keys())
    arena.wait_for_hours(1)
    wait_for(lambda: serves_files(arena))
    assert arena.log().count("Restarting it.") == len(children(serve.pid)) == 3
    arena.check()


def test_each_part_can_run_alone_and_ends_with_its_supervisor(open_arena):
    arena = open_arena("hosted")
    parts = [arena.serve_only("worker"), arena.serve_only("beat"), arena.serve("--only", "web", "--workers", "2")]
    arena.wait_for_hours(1)
    assert serves_files(arena)
    assert [len(children(part.pid)) for part in parts] == [1, 1, 1]
    family = {pid for part in parts for pid in descendants(part.pid)}
    assert len(family) >= 5
    for part in parts:
        part.send_signal(signal.SIGKILL if sys.platform == "linux" else signal.SIGTERM)
    wait_for(lambda: not family & living_processes().keys())
    arena.check()


def test_a_port_in_use_gets_a_plain_message(open_arena):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        message = open_arena("embedded", None).refusal("serve", "--port", port)
    assert message.endswith(f"Port {port} is already in use. Stop what uses it, or pick another with --port.")


def test_the_api_takes_a_chunked_body_and_answers_head(open_arena):
    def ask(method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", arena.port, timeout=30)) as connection:
            connection.request(method, f"/api/v1/{path}", body, {"Content-Type": "application/json"})
            answer = connection.getresponse()
            return answer.status, answer.read()

    arena = open_arena("embedded")
    arena.serve("--only", "web")
    pairing = json.dumps({"first": examples.build_data(), "second": examples.build_data("cannon")}).encode()
    assert ask("POST", "odds", iter([pairing[:99], pairing[99:]])) == ask("POST", "odds", pairing)
    assert ask("POST", "odds", pairing)[0] == 200
    assert ask("POST", "odds", iter([b" " * 2**19] * 2 + [b" "]))[0] == 413
    assert ask("HEAD", "hours") == (200, b"")
