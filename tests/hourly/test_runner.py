import logging
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.db import transaction

from arena_site.hourly.audit import differences
from arena_site.hourly.models import Arena, HourBoard, Order, Standing
from arena_site.hourly.rules.battle_order import derived_seed
from arena_site.hourly.rules.house import house_builds
from arena_site.hourly.running import runner
from arena_site.hourly.running.runner import HourFailed, run_due_hours
from arena_site.launcher.tasks import tick
from combat.models import Battle, Hour, Record
from tests.hourly import arenas
from tests.hourly.arenas import at, run

pytestmark = pytest.mark.usefixtures("no_house")


class Killed(BaseException):
    pass


def interrupt(monkeypatch, name, error, when=lambda call: True):
    """Raises just after the runner's call of `name`, and so inside any transaction that it is in."""
    real, calls = getattr(runner, name), count(1)

    def wrapper(*args, **kwargs):
        result = real(*args, **kwargs)
        if when(next(calls)):
            raise error
        return result

    monkeypatch.setattr(runner, name, wrapper)


def history_without_ids():
    records = arenas.exported()
    for record in records:
        for battle in record.get("battles", ()):
            del battle["id"]
    return records


def test_running_an_hour_again_changes_nothing():
    arenas.play_roster(6, 2)
    arenas.enter("latecomer", hour=1)
    before = arenas.exported(), list(Standing.objects.values()), list(Hour.objects.values())
    assert run(1) == run(1.99) == []
    assert (arenas.exported(), list(Standing.objects.values()), list(Hour.objects.values())) == before


@pytest.mark.parametrize(("batch_size", "least_kills"), [(1, 50), (4, 10)])
def test_hours_interrupted_after_every_commit_end_as_they_would_have(monkeypatch, version, batch_size, least_kills):
    arenas.play_roster(14, 3)
    with transaction.atomic():
        for hour in range(3, arenas.HOURS_TO_A_TITLE[version]):
            run(hour)
        undisturbed = history_without_ids()
        transaction.set_rollback(True)

    monkeypatch.setattr(runner, "BATTLES_A_COMMIT", batch_size)
    interrupt(monkeypatch, "save_battles", Killed, lambda call: call % 2 == 0)
    kills = 0
    for hour in range(3, arenas.HOURS_TO_A_TITLE[version]):
        while not Hour.objects.filter(starts_at=at(hour), finished=True).exists():
            try:
                run(hour)
            except Killed:
                kills += 1
    assert kills > least_kills
    assert history_without_ids() == undisturbed
    assert arenas.checked()["title"]


@pytest.mark.parametrize("where", ["load_roster", "Opening", "save_battles", "Closing"])
def test_an_interrupted_hour_audits_clean_and_is_finished_before_a_later_one(monkeypatch, where):
    arenas.play_roster(6, 1)
    interrupt(monkeypatch, where, Killed, lambda call: call == 1)
    with pytest.raises(Killed):
        run(1)
    assert list(differences()) == []
    latecomer = arenas.enter("latecomer", hour=3)
    assert [hour.starts_at for hour in run(5)] == [at(1), at(5)]
    assert Record.objects.get(pk=latecomer.pk).entered_in.starts_at == at(5)
    arenas.checked()


def test_a_worker_that_is_overtaken_stores_nothing(monkeypatch):
    arenas.play_roster(6, 1)
    real, finished = runner.battle_row, []

    def let_another_worker_in(*args):
        monkeypatch.setattr(runner, "battle_row", real)
        finished.extend(run(1))
        return real(*args)

    monkeypatch.setattr(runner, "battle_row", let_another_worker_in)
    assert run(1) == []
    assert [(hour.number, hour.failures) for hour in finished] == [(2, 0)]
    arenas.checked()


def test_missed_hours_are_not_made_up_but_count_as_time_passed():
    run(0)
    (hour,) = run(30.5)
    assert hour.number == 2
    assert hour.starts_at == at(30)
    assert hour.elapsed == 30


def test_two_errors_do_not_cut_an_hour_short(monkeypatch):
    arenas.play_roster(6, 1)
    interrupt(monkeypatch, "save_battles", ZeroDivisionError, lambda call: call in (1, 3))
    for attempt in 1, 2:
        with pytest.raises(HourFailed, match=f"attempt {attempt} of 3"):
            run(1)
    assert [hour.cut_short for hour in run(1)] == [False]
    arenas.checked()


@pytest.mark.parametrize(
    ("where", "from_call", "keeps_battles", "has_board"),
    [
        ("Opening", 1, False, True),
        ("Closing", 1, True, False),
        ("load_roster", 1, False, False),
    ],
)
def test_a_third_error_cuts_the_hour_short_loudly_and_the_next_one_runs(
    monkeypatch, caplog, where, from_call, keeps_battles, has_board
):
    arenas.play_roster(6, 2)
    arenas.enter("latecomer", hour=2)
    interrupt(monkeypatch, where, ZeroDivisionError, lambda call: call >= from_call)
    for _ in range(2):
        with pytest.raises(HourFailed):
            run(2)
    (hour,) = run(2)
    assert hour.finished
    assert hour.cut_short
    assert hour.battles.exists() == keeps_battles
    assert HourBoard.objects.filter(hour=hour).exists() == has_board
    assert any(each.levelno == logging.ERROR and "Hour 3 failed 3 times" in each.message for each in caplog.records)
    assert list(differences()) == []

    monkeypatch.undo()
    assert [hour.cut_short for hour in run(3)] == [False]
    assert arenas.checked()["enter"] == 7


@pytest.mark.usefixtures("version_2")
def test_an_hour_cut_short_by_one_battle_keeps_all_before_it(monkeypatch):
    arenas.play_roster(6, 1)
    real = runner.play_battle
    monkeypatch.setattr(runner, "play_battle", lambda *args: 1 / 0 if args[1].slot == 3 else real(*args))
    for _ in range(2):
        with pytest.raises(HourFailed):
            run(1)
    (hour,) = run(1)
    assert hour.cut_short
    assert hour.battles.count() == 2
    assert hour.board.lines != []
    assert list(differences()) == []


def test_a_paused_arena_starts_no_hour_and_orders_wait():
    arenas.play_roster(2, 1)
    Arena.objects.update(paused=True)
    arenas.enter("patient", hour=1)
    assert run(1) == []
    assert Order.objects.pending().count() == 1
    Arena.objects.update(paused=False)
    assert run(2)[0].orders.count() == 1


def test_no_hour_runs_again_when_the_clock_is_set_back():
    arenas.play_roster(4, 3)
    gladiator = arenas.enter("early", hour=1)
    assert run(0) == run(1) == run(2) == []
    assert run(3)[0].orders.get().gladiator == gladiator
    arenas.checked()


@pytest.mark.parametrize("night", [datetime(2026, 3, 29, tzinfo=UTC), datetime(2026, 10, 25, tzinfo=UTC)], ids=str)
def test_daylight_saving_neither_drops_nor_doubles_an_hour(settings, time_machine, night):
    settings.TIME_ZONE = "Europe/London"
    for minutes in range(0, 240, 20):
        time_machine.move_to(night + timedelta(minutes=minutes))
        run_due_hours()
    hours = Hour.objects.order_by("number").values_list("starts_at", "elapsed")
    assert list(hours) == [(night + timedelta(hours=each), each) for each in range(4)]


def test_the_length_of_an_hour_can_be_changed(settings):
    arenas.play_roster(4, 2)
    settings.ARENA_HOUR_SECONDS = 60
    assert run(1.5)[0].elapsed == 31
    assert list(differences()) == []


def test_seeds_cannot_be_told_from_the_state_of_the_arena():
    arenas.play_roster(4, 1)
    seeds = []
    for _ in range(2):
        with transaction.atomic():
            run_due_hours(at(1))
            seeds.append(set(Battle.objects.filter(hour=2).values_list("seed", flat=True)))
            transaction.set_rollback(True)
    assert seeds[0]
    assert not seeds[0] & seeds[1]


def test_a_tick_logs_one_line_for_its_hour(caplog, time_machine):
    arenas.enter("ann")
    arenas.enter("bob")
    time_machine.move_to(at(0.1))
    tick()
    tick()
    assert caplog.messages == ["Hour 1 (2026-01-31 16:00:00 UTC): 1 battles (0 for a title, 0 in dispute), 2 orders"]


def test_the_house_avoids_the_names_of_players_gladiators(settings):
    settings.ARENA_HOUSE = True
    (favorite,) = house_builds(derived_seed("secret 0", "house"), 1)
    arenas.enter("Livia", favorite)
    run(0)
    assert Record.objects.filter(gladiator__name=favorite.name).count() == 1
