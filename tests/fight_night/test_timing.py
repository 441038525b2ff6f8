"""Which hours are fight nights."""

from datetime import timedelta
from itertools import accumulate, count

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from arena_site.hourly.audit import differences
from arena_site.hourly.models import Arena
from arena_site.hourly.running import runner
from combat.models import Hour
from combat.rules.nights import Nights
from tests.hourly import arenas
from tests.hourly.arenas import at, run

pytestmark = pytest.mark.django_db


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _no_house(settings):
    settings.ARENA_HOUSE = False


def nights():
    return list(Hour.objects.nights().order_by("number").values_list("elapsed", flat=True))


@given(st.integers(0, 23), st.sampled_from([1, 60, 3600]), st.lists(st.sampled_from([1, 1, 1, 2, 23, 24, 25, 80])))
def test_each_night_is_held_once_in_the_first_hour_that_runs_at_or_after_its_time(setting, seconds, gaps):
    length, epoch = timedelta(seconds=seconds), at(0).replace(1970, 1, 1, 0)
    ran = list(accumulate(gaps, initial=1000))
    starts = [epoch + each * length for each in ran]
    held = {
        hour
        for hour, start, last in zip(ran, starts, [None, *starts], strict=False)
        if Nights(setting, length).next_held(start, last) == start
    }
    times = [each for each in range(ran[0], ran[-1] + 1) if each % 24 == setting]
    assert held == {min(hour for hour in ran if hour >= time) for time in times}


def test_a_night_is_held_once_across_missed_hours_a_pause_and_kills(monkeypatch):
    real, calls = runner.Closing, count()

    def every_other_time(*arguments):
        if next(calls) % 2 == 0:
            raise Killed
        return real(*arguments)

    monkeypatch.setattr(runner, "Closing", every_other_time)
    arenas.play_roster(4, 0)
    for hour in 0, 3, 4, 26, 27, 28, 29, 30, 100, 101:
        Arena.objects.update_or_create({"paused": hour in (27, 28)}, pk=1)
        for _ in range(3):
            try:
                run(hour)
            except Killed:
                continue
    assert nights() == [3, 29, 100]
    assert arenas.checked()["late fight night"] == 2


@pytest.mark.parametrize(("first", "expected"), [(3, [0]), (4, [])])
def test_a_first_hour_is_one_only_at_the_time(first, expected):
    run(first)
    run(5)
    assert nights() == expected


def test_an_hour_keeps_the_setting_that_it_began_under_and_a_change_may_give_a_day_two(settings, monkeypatch):
    arenas.play_roster(4, 3)
    with monkeypatch.context() as patch:
        patch.setattr(runner, "Closing", lambda *_: 1 / 0)
        with pytest.raises(runner.HourFailed):
            run(3)
    settings.ARENA_FIGHT_NIGHT = 20
    run(4)
    assert nights() == [3, 4]
    assert Hour.objects.values_list("night_setting", "next_night_setting").get(elapsed=3) == (19, 20)
    assert list(differences()) == []


def test_a_night_missed_under_version_2_is_held_only_if_no_hour_has_run_since(settings):
    for hour, settings.ARENA_RULES in (0, 2), (3, 2), (4, 3), (26, 2), (28, 3):
        run(hour)
    assert nights() == [28]


def test_the_audit_notices_a_tampered_fight_night():
    arenas.play_roster(4, 5)
    for elapsed, forged in (2, True), (3, False):
        with transaction.atomic():
            Hour.objects.filter(elapsed=elapsed).update(fight_night=forged)
            assert f"Hour {elapsed + 1}: fight_night is {forged}, but the rules give {not forged}." in differences()
            transaction.set_rollback(True)
