import time

import pytest

from tests.services.programs import wait_for
from tests.services.visitor import Visitor, drafts

pytestmark = pytest.mark.services

OUTAGE_SECONDS = 8  # four hours of the game, and longer than the broker's socket timeout


def hours_once_they_stop(arena):
    """A tick that is under way, and busy with a day's puzzle, goes on running hours with no broker."""
    count = 0
    while count != (count := len(arena.hours())):
        time.sleep(OUTAGE_SECONDS)
    return count


def test_redis_stopped_and_then_frozen(open_arena, redis):
    arena = open_arena("hosted")
    arena.serve("--workers", "2")
    Visitor(arena).sign_up("ann")
    outages = [(redis.stop, redis.start), (redis.freeze, redis.thaw)]
    for gladiator, (leave, come_back) in zip(drafts(arena, "ann", 2), outages, strict=True):
        wait_for(arena.hours)
        leave()
        player = Visitor(arena).sign_in("ann")
        for path in "/", "/scoreboard/", "/titles/", "/battles/", "/stable/":
            assert path == path
            assert player.get(path) == 200
        assert Visitor(arena).get("/scoreboard/") == 200
        before = hours_once_they_stop(arena)
        player.order(gladiator, "enter")
        come_back()
        wait_for(lambda pk=gladiator: arena.query(f"SELECT 1 FROM combat_record WHERE gladiator_id = {pk}"))
        last, resumed = arena.hours()[before - 1 : before + 1]
        assert resumed.elapsed - last.elapsed >= 3
    arena.check()
    assert "Restarting it" not in arena.log()


def test_postgresql_restarted_in_the_middle_of_an_hour(open_arena, postgres):
    arena = open_arena("hosted", "crowded")
    arena.serve()
    visitor = Visitor(arena)
    assert visitor.get("/battles/") == 200
    interrupted = arena.wait_until_mid_hour()
    postgres.stop()
    assert visitor.get("/healthz") == 503
    wait_for(lambda: arena.log().count("The database cannot be used") >= 2)
    postgres.start()
    arena.wait_for_hours(1)
    assert [visitor.get(path) for path in ("/healthz", "/battles/") * 4] == [200] * 8
    arena.check()
    hour = arena.hours()[interrupted - 1]
    assert hour.finished
    assert hour.failures == 0
    assert "Restarting it" not in arena.log()
