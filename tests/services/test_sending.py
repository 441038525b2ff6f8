import os
import signal
import sys

import pytest

from arena_site.launcher.processes import MOST_SENDS, WORKER
from tests.notifications.stand_in import HANG, StandIn
from tests.services.programs import wait_for

pytestmark = pytest.mark.services

A_CHALLENGE_FOR_A_HOOK = """
from tests.contests.arenas import *; from arena_site.news.models import Outlet
Outlet.objects.create(player=player({name!r}), kind="hook", token={name!r}, url={url!r}, site="http://arena.example")
challenge("Caller", {name!r})
"""
WITH_PATIENT_HOOKS = """
import arena_site.celery, django; django.setup()
from arena_site.notifications import webhooks; webhooks.TIMEOUT_SECONDS = 60
from celery.__main__ import main; main()
"""


def test_hanging_hooks_delay_no_hour_and_one_no_other_hook_and_a_killed_worker_loses_nothing(
    open_arena, stack, tmp_path
):
    def waiting():
        return arena.query("SELECT count(*) FROM news_delivery")[0][0]

    with StandIn(tmp_path) as service:
        arena = open_arena(stack, ARENA_HOUSE="0", ARENA_WEBHOOK_HOSTS=service.host, SSL_CERT_FILE=service.authority)
        service.answers = [HANG, (200, {}), *[HANG] * 20]
        hooks = {"Ann": service.discord, "Bob": service.slack} | {f"Extra{n}": service.discord for n in range(8)}
        arena.python("".join(A_CHALLENGE_FOR_A_HOOK.format(name=name, url=url) for name, url in hooks.items()))
        worker = arena.start(sys.executable, "-c", WITH_PATIENT_HOOKS, *WORKER[3:])
        arena.beat()
        wait_for(lambda: service.received)
        arena.python("from arena_site.celery import app\nfor _ in range(20): app.send_task('arena.send', queue='news')")
        wait_for(lambda: len(service.received) == 1 + MOST_SENDS)
        arena.wait_for_hours(2)
        assert waiting() == len(hooks) - 1
        assert len(service.received) == 1 + MOST_SENDS
        os.killpg(worker.pid, signal.SIGKILL)

        service.answers.clear()
        with arena.connect() as connection:  # as if the dead worker's minute were up
            connection.execute("UPDATE news_outlet SET not_before = '2000-01-01 00:00:00'")
            connection.commit()
        arena.worker()
        wait_for(lambda: waiting() == 0)
        assert len(service.received) == len(hooks) + MOST_SENDS
        arena.check()
