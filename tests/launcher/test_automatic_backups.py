import shutil
import threading
from collections import namedtuple
from datetime import timedelta

import pytest
from django.db import connection

from arena_site.accounts.models import Player
from arena_site.launcher import tick
from arena_site.launcher.backups import automatic, copying
from arena_site.launcher.backups.automatic import back_up_before_migrating, daily_backup
from arena_site.news.models import ToldHours
from combat.models import Hour
from tests import site
from tests.contests.arenas import Clock

Usage = namedtuple("Usage", "free")


@pytest.fixture
def folder(transactional_db, settings, tmp_path, time_machine):
    settings.ARENA_HOUSE, settings.ARENA_BACKUPS = False, 3
    settings.ARENA_DATA_DIR, settings.ARENA_BACKUP_DIR = tmp_path, tmp_path / "my [backups]"
    Clock(time_machine).tick()
    return settings.ARENA_BACKUP_DIR


def backs_up():
    daily_backup.start_if_due(), daily_backup.wait()


def days_in(folder):
    return sorted(each.name[11:16] for each in folder.glob("daily-2026-*"))


def test_one_a_real_day_and_the_newest_are_kept_and_no_other_file_is_touched(folder, settings, time_machine):
    settings.ARENA_HOUR_SECONDS = 60
    backs_up()
    (first,) = folder.iterdir()
    assert (first.stat().st_mode & 0o777, folder.stat().st_mode & 0o777) == (0o600, 0o700)
    others = [folder / "notes.txt", folder / first.name.replace("2026", "2020"), folder / ".unfinished-mine"]
    for each in others:
        shutil.copy(first, each)
    for _ in range(10):
        time_machine.shift(10 * 3600), backs_up()
    assert (days_in(folder), all(each.exists() for each in others)) == (["12-02", "12-03", "12-04"], True)


def test_a_clock_set_back_pushes_out_the_oldest_and_not_the_newest(folder, time_machine):
    for days in 0, 1, 1, -20:
        time_machine.shift(days * 86400), backs_up()
    assert days_in(folder) == ["11-11", "11-30", "12-01"]


def test_none_are_asked_for(folder, settings):
    settings.ARENA_BACKUPS = 0
    assert (backs_up(), back_up_before_migrating(), folder.exists()) == (None, None, False)


@pytest.mark.parametrize("trouble", ["too little room", "The log says why", "are not installed"])
def test_a_failure_keeps_the_older_ones_and_is_told_in_three_places_until_it_is_mended(
    folder, settings, time_machine, monkeypatch, caplog, client, trouble
):
    settings.ARENA_BACKUPS = 1
    backs_up()
    older, operator = list(folder.iterdir()), site.signed_in(Player.objects.create_superuser("Op"))
    time_machine.shift(86400), site.play(24)
    with monkeypatch.context() as broken:
        if trouble == "too little room":
            broken.setattr(shutil, "disk_usage", lambda _: Usage(automatic.ROOM_TO_SPARE + 1000))
        elif trouble == "are not installed":
            broken.setenv("PATH", "")
            broken.setattr(automatic, "back_up", lambda _: copying._run("pg_dump", connected=False))
        else:
            real = copying._check
            broken.setattr(copying, "_check", lambda path: (path.write_bytes(path.read_bytes()[:9000]), real(path)))
        backs_up(), backs_up()
    health = client.get("/healthz")
    assert (list(folder.iterdir()), caplog.text.count("Today's backup was not made")) == (older, 1)
    assert (trouble in health.json()["backup"], trouble in site.words(operator.get("/admin/"))) == (True, True)
    assert (health.status_code, str(folder) in health.text) == (200, False)

    time_machine.shift(3601), backs_up()
    assert (days_in(folder), "backup" in client.get("/healthz").json()) == (["11-30"], False)


def test_one_that_hangs_holds_up_no_tick_and_is_told_of_after_an_hour(folder, monkeypatch, time_machine, client):
    real, may_end = automatic.back_up, threading.Event()
    monkeypatch.setattr(automatic, "back_up", lambda path: may_end.wait(60) and real(path))
    for _ in range(2):
        assert (tick.tick(print), "backup" in client.get("/healthz").json()) == ([], False)
        time_machine.shift(1800)
    monkeypatch.setattr(automatic, "BETWEEN_TRIES", timedelta(0))
    assert (tick.tick(print), Hour.objects.count(), ToldHours.objects.get().through) == ([], 2, 2)
    assert "running for over an hour" in client.get("/healthz").json()["backup"]
    may_end.set(), daily_backup.wait()
    assert (len(days_in(folder)), "backup" in client.get("/healthz").json()) == (1, False)


def test_one_before_each_set_of_migrations_is_kept_apart(folder, monkeypatch, time_machine):
    assert back_up_before_migrating() is None
    made = []
    for pending in ["a.0002"], ["a.0002"], ["a.0002", "b.0003"], ["a.0002"]:
        monkeypatch.setattr(automatic, "pending_migrations", lambda pending=pending: pending)
        made.append(back_up_before_migrating())
        time_machine.shift(86400), backs_up()
    assert ([is_new and path.exists() for path, is_new in made], len(days_in(folder))) == (
        [True, False, True, False],
        3,
    )
    assert made[0][0].suffix == (".dump" if connection.vendor == "postgresql" else ".sqlite3")
