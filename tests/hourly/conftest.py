import pytest

from tests.hourly.arenas import NIGHT, at


@pytest.fixture
def no_house(db, settings):
    settings.ARENA_HOUSE = False


@pytest.fixture(params=[1, 2, 3, 4], ids="version {}".format)
def version(request, settings):
    settings.ARENA_RULES = request.param
    settings.ARENA_FIGHT_NIGHT = at(NIGHT).hour
    return request.param
