import os
import signal

import pytest

from arena_site.launcher.processes import SENDER
from tests.news.stand_in import HANG, StandIn
from tests.services.programs import wait_for

pytestmark = pytest.mark.services

A_CHALLENGE_FOR_A_HOOK = """
from tests.contests.arenas import *; from arena_site.news.models import Outlet
Outlet.objects.create(player=player({name!r}), kind="hook", token={name!r}, url={url!r}, site="http://arena.example")
challenge("Caller", {name!r})
"""


def test_a_hanging_hook_delays_no_hour_and_no_other_hook_and_a_killed_sender_loses_nothing(open_arena, stack, tmp_path):
    with StandIn(tmp_path) as service:
        arena = open_arena(stack, ARENA_HOUSE="0", ARENA_WEBHOOK_HOSTS=service.host, SSL_CERT_FILE=service.authority)
        service.answers = [HANG]
        for name, url in ("Ann", service.discord), ("Bob", service.slack):
            arena.python(A_CHALLENGE_FOR_A_HOOK.format(name=name, url=url))
        sender = arena.start(*SENDER)
        arena.worker(), arena.beat()
        wait_for(lambda: service.received)
        arena.wait_for_hours(1)
        wait_for(lambda: arena.query("SELECT count(*) FROM news_delivery") == [(1,)])
        os.killpg(sender.pid, signal.SIGKILL)

        with arena.connect() as connection:  # as if the dead sender's minute were up
            connection.execute("UPDATE news_outlet SET not_before = '2000-01-01 00:00:00'")
            connection.commit()
        arena.start(*SENDER)
        wait_for(lambda: arena.query("SELECT count(*) FROM news_delivery") == [(0,)])
        assert [path.split("/")[1] for path, _ in service.received] == ["api", "services", "api"]
        arena.check()
