"""Every hour is played once, whatever happens to the processes that play it."""

import os
import re
import signal
import sys
import time
from datetime import datetime
from random import Random

import pytest

from arena_site.launcher.processes import BEAT, WORKER
from tests.services.harness import children
from tests.services.programs import wait_for

pytestmark = pytest.mark.services


def test_a_worker_killed_at_twenty_random_points(open_arena, stack):
    arena, rng = open_arena(stack, "crowded"), Random(1)
    workers = arena.start(sys.executable, "-m", "tests.services.respawning_celery", *WORKER[3:])
    arena.beat()
    points = set()
    with arena.connect() as connection:

        def progress():
            return connection.execute("SELECT number, steps, finished FROM combat_hour ORDER BY 1 DESC").fetchall()[0]

        worker = None
        while len(points) < 20:
            (worker,) = wait_for(lambda killed=worker: children(workers.pid) - {killed})
            before = progress()
            wait_for(lambda before=before: progress() != before, pause=0.002)
            time.sleep(rng.uniform(0, 0.03))
            os.kill(worker, signal.SIGKILL)
            if not (point := progress())[2]:
                points.add(point)
    arena.wait_for_hours(0)
    arena.check()
    assert not any(hour.failures for hour in arena.hours())


def test_two_beats_and_four_workers(open_arena, stack):
    arena = open_arena(stack, "crowded")
    processes = [arena.worker() for _ in range(4)] + [arena.beat() for _ in range(2)]
    arena.wait_for_hours(3)
    assert [process.poll() for process in processes] == [None] * 6
    arena.check()
    assert "Traceback" not in arena.log()
    assert all(arena.log().count(f"Hour {hour.number} (") == 1 for hour in arena.hours()[1:] if hour.finished)


def test_the_same_message_twice(open_arena, stack):
    arena = open_arena(stack, ARENA_HOUR_SECONDS=str(7 * 86400))
    for _ in range(2):
        arena.start(*WORKER, "--loglevel", "info")
    wait_for(lambda: arena.log().count("ready.") == 2)
    arena.python("from arena_site.celery import app\nfor _ in 1, 2: app.send_task('arena.tick', task_id='twice')")
    wait_for(lambda: arena.log().count("[twice] succeeded") == 2)
    arena.check()
    assert [(hour.battle_count, hour.finished) for hour in arena.hours()] == [(12, True)]


def test_a_worker_frozen_inside_a_step_is_overtaken(open_arena):
    arena = open_arena("hosted", "crowded")
    freezing = (
        "import os, signal; from arena_site.hourly.running import runner, step_transactions\n"
        "step_transactions.LONGEST_SILENCE = 1\n"
        "runner.save_battles = lambda *args: os.kill(os.getpid(), signal.SIGSTOP)\n"
        "runner.run_due_hours()"
    )
    frozen = arena.start(sys.executable, "-m", "arena_site", "shell", "--no-imports", "--command", freezing)
    wait_for(lambda: arena.hours()[-1].steps == 1)
    time.sleep(0.3)
    assert "Hour 2 (" in arena.output("run_hour")
    frozen.send_signal(signal.SIGCONT)
    frozen.wait()
    arena.check()
    assert arena.hours()[1].failures == 0


def test_a_daylight_saving_change_and_a_clock_set_back(open_arena, stack, tmp_path):
    """London's clocks go back at 01:00 UTC that night, so its hour from one to two comes twice."""
    file = tmp_path / "clock"
    arena = open_arena(stack, ARENA_HOUR_SECONDS="3600", TZ="Europe/London", CLOCK_FILE=str(file))

    def set_clock(reading):
        draft = tmp_path / "draft"
        draft.write_text(str(datetime.fromisoformat(f"2026-10-25T{reading}Z").timestamp() - time.time()))
        draft.replace(file)

    def ticks_done():
        return len(re.findall(r"arena\.tick\S+ succeeded", arena.log()))

    set_clock("00:30:00")
    skewed = sys.executable, "-m", "tests.services.skewed_celery"
    arena.start(*skewed, *WORKER[3:], "--loglevel", "info")
    beat = arena.start(*skewed, *BEAT[3:], "--max-interval", "1")
    wait_for(ticks_done)
    for reading, hours in ("01:00:01", 2), ("00:10:00", 2), ("01:05:00", 2), ("02:00:01", 3):
        ticks = ticks_done()
        beat.send_signal(signal.SIGSTOP)  # until the worker's clock has moved too
        set_clock(reading)
        time.sleep(0.3)
        beat.send_signal(signal.SIGCONT)
        wait_for(lambda ticks=ticks: ticks_done() > ticks)
        assert len(arena.hours()) == hours
    arena.check()
    assert [each["starts_at"][11:16] for each in arena.history()[-3:]] == ["00:00", "01:00", "02:00"]
