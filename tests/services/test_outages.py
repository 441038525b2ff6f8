import time
from itertools import pairwise

import pytest

from tests.services.programs import wait_for
from tests.services.visitor import Visitor, drafts

pytestmark = pytest.mark.services

OUTAGE_SECONDS = 8  # four hours of the game, and longer than the broker's socket timeout


def test_redis_stopped_and_then_frozen(open_arena, redis):
    arena = open_arena("hosted")
    arena.serve("--workers", "2")
    Visitor(arena).sign_up("ann")
    outages = [(redis.stop, redis.start), (redis.freeze, redis.thaw)]
    for gladiator, (leave, come_back) in zip(drafts(arena, "ann", 2), outages, strict=True):
        wait_for(arena.hours)
        leave()
        ends, before = time.monotonic() + OUTAGE_SECONDS, len(arena.hours())
        player = Visitor(arena).sign_in("ann")
        for path in "/", "/scoreboard/", "/titles/", "/battles/", "/stable/":
            assert (path, player.get(path)) == (path, 200)
        assert Visitor(arena).get("/scoreboard/") == 200
        time.sleep(max(ends - time.monotonic(), 0))
        player.order(gladiator, "enter")
        come_back()
        wait_for(lambda pk=gladiator: arena.query(f"SELECT 1 FROM combat_record WHERE gladiator_id = {pk}"))
        # A tick that was already on its way may have run one more hour before the gap.
        around = arena.hours()[before - 1 : before + 2]
        assert max(later.elapsed - earlier.elapsed for earlier, later in pairwise(around)) >= 3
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
    assert (hour.finished, hour.failures) == (True, 0)
    assert "Restarting it" not in arena.log()
