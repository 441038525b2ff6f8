import pytest

from tests.contests.arenas import Clock
from tests.gauntlet.runs import open_gauntlet


@pytest.fixture
def clock(db, settings, time_machine):
    """The day ends in an hour and a half, and the month a day later."""
    settings.ARENA_HOUSE = False
    return Clock(time_machine)


@pytest.fixture
def gauntlet(clock):
    return open_gauntlet()
