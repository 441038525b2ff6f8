import shutil
from functools import cache

import pytest

from tests.services.harness import Arena
from tests.services.programs import MissingProgram, Postgres, Redis

HOUR_SECONDS = "2"
CONTENTS = {"empty": ["migrate"], "crowded": ["simulate", "1", "--entries-per-day", "2400", "--seed", "1"]}


def running(kind):
    try:
        server = kind()
    except MissingProgram as error:
        pytest.skip(str(error))
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture(scope="session")
def postgres():
    yield from running(Postgres)


@pytest.fixture
def redis():
    yield from running(Redis)


@pytest.fixture(params=["embedded", "hosted"])
def stack(request):
    """SQLite with the file broker, then PostgreSQL with Redis."""
    return request.param


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    @cache
    def made(postgres, contents):
        database = {"DATABASE_URL": postgres.new_database()} if postgres else {}
        arena = Arena(tmp_path_factory.mktemp(contents), ARENA_HOUR_SECONDS=HOUR_SECONDS, **database)
        arena.environment["ARENA_RULES"] = "2"  # whose hours are full. An empty arena has none, and so plays the latest
        arena.output(*CONTENTS[contents])
        return arena

    return made


@pytest.fixture
def open_arena(request, template, tmp_path_factory):
    """Makes an arena with nothing running. A crowded one has full hours; one with no contents is not even migrated."""

    def opened(stack, contents="empty", **settings):
        arena = Arena(tmp_path_factory.mktemp("arena"), **{"ARENA_HOUR_SECONDS": HOUR_SECONDS} | settings)
        if stack == "hosted":
            postgres = request.getfixturevalue("postgres")
            postgres.start()  # an earlier test may have failed with it stopped
            source = template(postgres, contents).environment["DATABASE_URL"] if contents else "template1"
            arena.environment["DATABASE_URL"] = postgres.new_database(source.rpartition("/")[2])
            arena.environment["REDIS_URL"] = request.getfixturevalue("redis").url
        elif contents:
            shutil.copytree(template(None, contents).folder / "data", arena.folder / "data")
        request.addfinalizer(lambda: print(arena.log()))  # pytest shows it if the test failed
        request.addfinalizer(arena.stop)
        return arena

    return opened
