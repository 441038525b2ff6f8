import shutil
import threading
from collections import namedtuple
from datetime import timedelta

import pytest
from django.db import connection

from arena_site.accounts.models import Player
from arena_site.backups import daily, dump_and_restore, ledger, rotation
from arena_site.backups.arena_identity import history_in, running_history
from arena_site.backups.before_migrating import back_up_before_migrating
from arena_site.backups.daily import daily_backup
from arena_site.backups.folder_checks import ROOM_TO_SPARE
from arena_site.launcher import tick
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
    daily_backup.start_if_due()
    daily_backup.wait()


def days_in(folder):
    return sorted(each.name[11:16] for each in folder.glob("daily-2026-*"))


def test_one_a_real_day_and_the_newest_are_kept_and_no_other_file_is_touched(folder, settings, time_machine):
    settings.ARENA_HOUR_SECONDS = 60
    backs_up()
    (first,) = folder.iterdir()
    assert first.stat().st_mode & 0o777 == 0o600
    assert folder.stat().st_mode & 0o777 == 0o700
    others = [folder / "notes.txt", folder / first.name.replace("2026", "2020"), folder / ".unfinished-mine"]
    for each in others:
        shutil.copy(first, each)
    for _ in range(10):
        time_machine.shift(10 * 3600)
        backs_up()
    assert days_in(folder) == ["12-02", "12-03", "12-04"]
    assert all(each.exists() for each in others)


def test_a_clock_set_back_pushes_out_the_oldest_and_not_the_newest(folder, time_machine):
    for days in 0, 1, 1, -20:
        time_machine.shift(days * 86400)
        backs_up()
    assert days_in(folder) == ["11-11", "11-30", "12-01"]


def test_none_are_asked_for(folder, settings):
    settings.ARENA_BACKUPS = 0
    backs_up()
    assert not folder.exists()


@pytest.mark.parametrize("trouble", ["too little room", "The log says why", "are not installed"])
def test_a_failure_keeps_the_older_ones_and_is_told_in_three_places_until_it_is_mended(
    folder, settings, time_machine, monkeypatch, caplog, client, trouble
):
    settings.ARENA_BACKUPS = 1
    backs_up()
    older, operator = list(folder.iterdir()), site.signed_in(Player.objects.create_superuser("Op"))
    time_machine.shift(86400)
    site.play(24)
    with monkeypatch.context() as broken:
        if trouble == "too little room":
            broken.setattr(shutil, "disk_usage", lambda _: Usage(ROOM_TO_SPARE + 1000))
        elif trouble == "are not installed":
            broken.setenv("PATH", "")
            broken.setattr(rotation, "back_up", lambda *_: dump_and_restore.run_client("pg_dump", connected=False))
        else:
            real = dump_and_restore._check
            broken.setattr(
                dump_and_restore, "_check", lambda path: (path.write_bytes(path.read_bytes()[:9000]), real(path))
            )
        backs_up()
        backs_up()
    health = client.get("/healthz")
    assert list(folder.iterdir()) == older
    assert caplog.text.count("Today's backup was not made") == 1
    assert trouble in health.json()["backup"]
    assert trouble in site.words(operator.get("/admin/"))
    assert health.status_code == 200
    assert str(folder) not in health.text

    time_machine.shift(3601)
    backs_up()
    assert days_in(folder) == ["11-30"]
    assert "backup" not in client.get("/healthz").json()


def test_one_that_hangs_holds_up_no_tick_and_is_told_of_after_an_hour(folder, monkeypatch, time_machine, client):
    real, may_end = rotation.back_up, threading.Event()
    monkeypatch.setattr(rotation, "back_up", lambda *what: may_end.wait(60) and real(*what))
    for _ in range(2):
        assert tick.tick(print) == []
        assert "backup" not in client.get("/healthz").json()
        time_machine.shift(1800)
    monkeypatch.setattr(daily, "BETWEEN_TRIES", timedelta(0))
    assert tick.tick(print) == []
    assert Hour.objects.count() == 2
    assert ToldHours.objects.get().through == 2
    assert "running for over an hour" in client.get("/healthz").json()["backup"]
    may_end.set()
    daily_backup.wait()
    assert len(days_in(folder)) == 1
    assert "backup" not in client.get("/healthz").json()


def days_pass(time_machine, count):
    for _ in range(count):
        time_machine.shift(86400)
        backs_up()


def hours_in(folder):
    return [history_in(each).hours for each in sorted(folder.glob("daily-*"))]


def test_each_try_at_an_upgrade_has_a_new_one_which_replaces_only_a_copy_of_the_same_hour(folder, time_machine):
    first, again = (back_up_before_migrating(["a.0002"]) for _ in range(2))
    assert list(folder.iterdir()) == [again]
    assert again != first
    site.play(2)
    later = back_up_before_migrating(["a.0002"])
    days_pass(time_machine, 5)
    assert [history_in(each).hours for each in (again, later)] == [1, 3]
    assert later.suffix == (".dump" if connection.vendor == "postgresql" else ".sqlite3")


def test_a_new_arenas_is_renewed_each_hour_of_its_first_day_and_not_after(folder, time_machine):
    for hours in 1, 2:
        backs_up()
        assert hours_in(folder) == [hours]
        site.play()
    time_machine.shift(3 * 3600)
    backs_up()
    site.play()
    backs_up()
    assert hours_in(folder) == [2, 4]  # the first day goes on past midnight
    time_machine.shift(22 * 3600)
    backs_up()
    site.play()
    backs_up()
    assert hours_in(folder) == [2, 4]


def test_the_newest_of_another_arena_is_never_deleted(folder, time_machine):
    days_pass(time_machine, 2)
    theirs = max(folder.iterdir())
    Hour.objects.update(secret="another arena's")
    backs_up()
    assert history_in(ledger.read()[-1].path) == running_history()
    days_pass(time_machine, 5)
    assert theirs.exists()
    assert days_in(folder) == ["12-01", "12-04", "12-05", "12-06"]


def test_the_newest_of_a_longer_history_stays_until_the_arena_has_caught_up(folder, time_machine):
    last = Hour.objects.get()
    last.pk, last.elapsed, last.starts_at = 4, 3, last.starts_at + timedelta(hours=3)
    last.save()
    days_pass(time_machine, 2)
    last.delete()  # as a restore would
    days_pass(time_machine, 5)
    assert hours_in(folder) == [4, 1, 1, 1]
    site.play(3)
    days_pass(time_machine, 1)
    assert hours_in(folder) == [1, 1, 4]


def test_a_damaged_one_is_not_deleted_and_makes_none_needless(folder, time_machine):
    backs_up()
    (damaged,) = folder.iterdir()
    damaged.write_bytes(b"")
    backs_up()
    assert len(days_in(folder)) == 2
    days_pass(time_machine, 4)
    assert days_in(folder) == ["11-29", "12-01", "12-02", "12-03"]


def test_a_day_whose_name_a_fast_clock_took_gets_a_backup_of_its_own(folder, time_machine):
    days_pass(time_machine, 2)
    time_machine.shift(86400)
    backs_up()
    time_machine.shift(-86400)
    backs_up()
    site.play(2)
    days_pass(time_machine, 1)
    assert days_in(folder) == ["11-30", "12-01", "12-02"]
    assert hours_in(folder) == [1, 1, 3]


@pytest.mark.parametrize("leaves", ["nothing", "an empty mount point"])
def test_a_share_that_is_away_is_not_replaced_and_its_backups_are_not_forgotten(folder, time_machine, client, leaves):
    days_pass(time_machine, 3)
    away = folder.rename(folder.with_name("away"))
    if leaves != "nothing":
        folder.mkdir()
    backs_up()
    assert folder.exists() == (leaves != "nothing")
    assert days_in(folder) == []
    assert "out of reach" in client.get("/healthz").json()["backup"]

    away.replace(folder)
    days_pass(time_machine, 3)
    assert days_in(folder) == ["12-03", "12-04", "12-05"]


def test_files_that_were_missing_for_a_while_are_still_deleted_in_their_turn(folder, time_machine, tmp_path):
    days_pass(time_machine, 3)
    moved = [each.rename(tmp_path / each.name) for each in list(folder.iterdir())]
    days_pass(time_machine, 1)
    for each in moved:
        each.rename(folder / each.name)
    days_pass(time_machine, 1)
    assert days_in(folder) == ["12-02", "12-03", "12-04"]


def test_a_newly_chosen_folder_is_made_and_so_is_the_usual_one(folder, settings, time_machine, tmp_path):
    backs_up()
    for chosen in tmp_path / "another", tmp_path / "backups", tmp_path / "backups":
        shutil.rmtree(chosen, ignore_errors=True)
        settings.ARENA_BACKUP_DIR = chosen
        days_pass(time_machine, 1)
        assert len(days_in(chosen)) == 1


@pytest.mark.parametrize("is_a_share", [True, False])
def test_after_release_3_a_missing_folder_is_new_only_if_the_backups_are_in_the_usual_one(
    folder, tmp_path, time_machine, is_a_share
):
    backs_up()
    (tmp_path / "backups-folder.json").unlink()
    folder.rename(tmp_path / ("away" if is_a_share else "backups"))
    days_pass(time_machine, 1)
    assert folder.exists() != is_a_share
