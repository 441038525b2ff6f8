from datetime import UTC, datetime, timedelta

import pytest

from arena_site.launcher.beat import Every, TickSchedule

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("hour_seconds", "last_tick", "now", "expected"),
    [
        pytest.param(3600, -10, -4, (False, 4), id="waits for the hour"),
        pytest.param(3600, -10, 0, (True, 55), id="on the hour"),
        pytest.param(3600, 0, 50, (False, 5), id="once on the hour"),
        pytest.param(3600, 0, 55, (True, 55), id="within every minute"),
        pytest.param(3600, -100_000, 3590, (True, 10), id="once after downtime"),
        pytest.param(3600, 5000, 100, (True, 55), id="the clock was set back"),
        pytest.param(5, 1, 2, (False, 3), id="a short hour"),
    ],
)
def test_when_a_tick_is_due(settings, time_machine, hour_seconds, last_tick, now, expected):
    settings.ARENA_HOUR_SECONDS = hour_seconds
    time_machine.move_to(NOON + timedelta(seconds=now), tick=False)
    assert TickSchedule().is_due(NOON + timedelta(seconds=last_tick)) == expected


@pytest.mark.parametrize(("last_sent", "is_due"), [(-1, False), (-6, True), (5000, True)])
def test_the_sender_is_woken_though_the_clock_was_set_back(time_machine, last_sent, is_due):
    time_machine.move_to(NOON, tick=False)
    assert Every(5).is_due(NOON + timedelta(seconds=last_sent)).is_due == is_due
