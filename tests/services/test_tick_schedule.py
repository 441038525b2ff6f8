from datetime import UTC, datetime, timedelta

import pytest

from arena_site.common.tick_schedule import TickSchedule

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
