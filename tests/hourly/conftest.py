import pytest


@pytest.fixture
def no_house(db, settings):
    settings.ARENA_HOUSE = False
