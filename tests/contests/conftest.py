import pytest

from tests.contests.arenas import Clock


@pytest.fixture
def clock(db, settings, time_machine):
    """An arena in its first hour, with today's puzzle and cup. The house stays out."""
    settings.ARENA_HOUSE = False
    clock = Clock(time_machine)
    clock.tick()
    return clock
