import signal
import sys

import pytest

from tests.services.programs import free_port, wait_for
from tests.services.visitor import Visitor

pytestmark = pytest.mark.services


def hours_of(arena):
    return [record for record in arena.history() if record["record"] == "hour"]


def test_a_backup_of_a_running_arena_restores_into_a_new_one_and_over_itself(open_arena, stack, tmp_path):
    arena, file = open_arena(stack, "crowded"), tmp_path / "arena backup"
    arena.worker()
    arena.beat()
    arena.wait_until_mid_hour()
    arena.output("backup", file)
    assert [(path.name, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [(file.name, 0o600)]

    fresh = open_arena(stack, None)
    fresh.output("restore", file)
    kept = hours_of(fresh)
    assert kept == hours_of(arena)[: len(kept)]
    assert fresh.output("run_hour").startswith(f"Hour {len(kept) + 1} (")
    fresh.check()

    arena.python("from arena_site.accounts.models import Player; Player.objects.create(username='too-late')")
    arena.stop()
    assert "--replace" in arena.refusal("restore", file)
    ((edition,),) = arena.query("SELECT edition FROM hourly_arena")
    arena.output("restore", file, "--replace")
    assert arena.query("SELECT 1 FROM accounts_player WHERE username = 'too-late'") == []
    assert arena.query("SELECT edition FROM hourly_arena")[0][0] > edition + 100
    arena.output("run_hour")
    arena.check()
    assert hours_of(arena)[: len(kept)] == kept


@pytest.mark.parametrize("part", ["web", "beat"])
def test_restore_refuses_while_any_part_of_serve_runs(open_arena, stack, part):
    arena = open_arena(stack, "crowded")
    arena.output("backup", "kept")
    arena.serve("--only", "web") if part == "web" else arena.serve_only(part)
    wait_for(lambda: "Ctrl-C" in arena.log())
    assert "is running. Stop it first." in arena.refusal("restore", "kept", "--replace")
    arena.stop()
    assert "Restored" in arena.output("restore", "kept", "--replace")


def test_restore_refuses_while_postgresql_has_another_connection(open_arena):
    arena = open_arena("hosted", "crowded")
    arena.output("backup", "kept")
    with arena.connect():
        assert "has other connections (1)" in arena.refusal("restore", "kept", "--replace")
    assert "Restored" in arena.output("restore", "kept", "--replace")


@pytest.mark.parametrize(
    ("stack", "loss"), [("embedded", "deleted"), ("embedded", "cut to nothing"), ("hosted", "dropped")]
)
def test_a_lost_database_is_not_replaced_by_an_empty_arena(open_arena, stack, loss):
    def lose_the_database():
        if loss == "dropped":
            with arena.connect() as connection:
                connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        elif loss == "deleted":
            (data / "arena.sqlite3").unlink()
        else:
            (data / "arena.sqlite3").write_bytes(b"")

    arena = open_arena(stack, ARENA_BACKUPS="7", ARENA_HOUR_SECONDS="3600")
    data = arena.folder / "data"
    arena.output("run_hour")
    (kept,), history = (data / "backups").iterdir(), arena.history()
    lose_the_database()
    refusal = arena.refusal("serve", "--port", free_port())
    assert f"`restore {kept} --replace`" in refusal
    assert f"To start afresh, delete {data / 'backups-made.json'}" in refusal

    arena.output("migrate")
    assert "no new arena is started" in arena.refusal("run_hour")
    assert "no new arena is started" in arena.python("from arena_site.launcher.tick import tick; print(*tick(id))")
    assert arena.hours() == []
    arena.output("restore", kept, "--replace")
    assert arena.history() == history

    lose_the_database()
    (data / "backups-made.json").write_bytes(b"")
    assert "no new arena is started" in arena.refusal("run_hour")
    (data / "backups-made.json").unlink()
    arena.output("migrate")
    assert arena.output("run_hour").startswith("Hour 1 ")
    assert kept.exists()


def test_a_bad_file_is_refused_and_changes_nothing(open_arena, stack, tmp_path):
    arena, file = open_arena(stack, "crowded"), tmp_path / "backup"
    assert "cannot be written" in arena.refusal("backup", tmp_path / "nowhere" / "backup")
    assert "cannot be read" in arena.refusal("restore", file, "--replace")
    arena.output("backup", file)
    assert "exists already" in arena.refusal("backup", file)
    whole = file.read_bytes()
    other = b"PGDMP" if stack == "embedded" else b"SQLite format 3\0"
    for content, words in (b"junk", "damaged"), (whole[:-9000], "damaged"), (other, "but this arena is on"):
        file.write_bytes(content)
        assert words in arena.refusal("restore", file, "--replace")
    assert "1 hours, 100 battles" in arena.output("audit")


def test_a_backup_lets_nobody_act_as_a_player(open_arena, stack, tmp_path):
    arena, file = open_arena(stack), tmp_path / "backup"
    arena.serve("--only", "web")
    livia = Visitor(arena).sign_up("Livia")
    ((key,),) = arena.query("SELECT session_key FROM django_session")
    arena.output("backup", file)
    assert livia.get("/stable/") == 200
    assert key.encode() not in file.read_bytes()
    fresh = open_arena(stack, None)
    fresh.output("restore", file)
    assert fresh.query("SELECT username FROM accounts_player") == [("Livia",)]
    assert fresh.query("SELECT * FROM django_session") == []


DAILY = """
from arena_site.backups import daily
from arena_site.backups import dump_and_restore
{}
daily.daily_backup.start_if_due(), daily.daily_backup.wait()
"""
ON_ANOTHER_DAY = "import time, time_machine; time_machine.travel(time.time() + 86400).start()"
FROZEN_MID_HOUR = """
import time; from django.db import transaction; from arena_site.hourly.running import runner
save = runner.save_battles
runner.save_battles = lambda *args: (transaction.on_commit(lambda: time.sleep(120)), save(*args))[1]
time.sleep(2), runner.run_due_hours()
"""
KILLED_HALFWAY = """
import os, signal
dump_and_restore._check = lambda path: (os.truncate(path, 9000), os.kill(os.getpid(), signal.SIGKILL))
"""


def test_a_daily_one_taken_mid_hour_restores_and_a_killed_one_leaves_nothing_that_looks_whole(open_arena, stack):
    arena = open_arena(stack, "crowded")
    folder = arena.folder / "data" / "backups"
    worker = arena.start(sys.executable, "-m", "arena_site", "shell", "--no-imports", "--command", FROZEN_MID_HOUR)
    wait_for(lambda: not arena.hours()[-1].finished and arena.hours()[-1].battle_count)
    arena.environment["ARENA_BACKUPS"] = "1"
    arena.python(DAILY.format(""))
    (first,) = folder.iterdir()
    worker.kill()

    fresh = open_arena(stack, None)
    fresh.output("restore", first)
    assert not fresh.hours()[-1].finished
    fresh.output("run_hour")
    fresh.check()
    fresh.output("restore", first, "--replace")
    fresh.check()  # while the hour is half played, which a stop or a backup may always leave

    killed = arena.run("shell", "--no-imports", "--command", DAILY.format(ON_ANOTHER_DAY + KILLED_HALFWAY))
    assert killed.returncode == -signal.SIGKILL
    assert sorted(each.name for each in folder.rglob("*") if each.is_file()) == [first.name, "unfinished"]
    arena.python(DAILY.format(ON_ANOTHER_DAY))
    (second,) = folder.iterdir()
    assert second.name > first.name


def test_an_upgrade_stops_if_its_backup_fails_unless_none_is_wanted(open_arena, stack, tmp_path):
    arena = open_arena(stack, "crowded", ARENA_BACKUPS="7", ARENA_BACKUP_DIR=str(tmp_path / "file" / "backups"))
    arena.output("migrate", "hourly", "0005")
    migrations = arena.query("SELECT count(*) FROM django_migrations")
    (tmp_path / "file").touch()
    for command in ["migrate"], ["serve", "--port", free_port()]:
        assert "was not upgraded, since no backup could be made" in arena.refusal(*command)
    if stack == "hosted":
        (tmp_path / "file").unlink()
        arena.environment["PATH"] = ""
        assert "pg_dump is not installed" in arena.refusal("migrate")
    assert arena.query("SELECT count(*) FROM django_migrations") == migrations
    assert "hourly.0006" in arena.output("migrate", "--plan")
    arena.environment["ARENA_BACKUPS"] = "0"
    assert "Applying hourly.0006" in arena.output("migrate")


def test_serve_makes_one_before_it_upgrades_and_one_while_hours_run(open_arena, stack, tmp_path):
    arena = open_arena(stack, "crowded", ARENA_BACKUPS="7", ARENA_BACKUP_DIR=str(tmp_path / "file" / "backups"))
    arena.output("migrate", "hourly", "0005")
    arena.serve()
    wait_for(lambda: arena.log().count("Backed up to") >= 2)
    arena.wait_for_hours(1)
    arena.check()
    before_upgrade, *_, daily = sorted((tmp_path / "file" / "backups").glob("[a-z]*"))
    for file in before_upgrade, daily:
        fresh = open_arena(stack, None)
        fresh.output("restore", file)
        fresh.output("migrate")
        fresh.check()
