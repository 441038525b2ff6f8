import pytest


@pytest.fixture
def no_house(db, settings):
    settings.ARENA_HOUSE = False


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def version(request, settings):
    settings.ARENA_RULES = request.param
    return request.param
