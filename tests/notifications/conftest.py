import os

import pytest

from arena_site.notifications import outbox
from arena_site.notifications.push.reminders import remind
from tests.contests.arenas import as_
from tests.contests.conftest import clock
from tests.notifications.push_service import PushService

__all__ = ["clock"]
MORNING_THERE = "Pacific/Auckland"  # the tests' clock starts at 11:30 there


@pytest.fixture
def push(db, tmp_path, settings, monkeypatch, time_machine):
    with PushService(tmp_path) as stand_in:
        settings.ARENA_PUSH_HOSTS, settings.ARENA_DATA_DIR = [stand_in.host], tmp_path
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", stand_in.authority)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)

        def subscribe(name, device="phone", zone=MORNING_THERE, client=None):
            client = client or as_(name)
            assert client.post("/news/push/", stand_in.subscription(device) | {"time_zone": zone}).status_code == 200
            return client

        def after(seconds=2):
            """What is sent by then."""
            time_machine.shift(seconds)
            stand_in.received.clear()
            remind()
            outbox.send_due()
            return stand_in.texts

        stand_in.subscribe, stand_in.after = subscribe, after
        yield stand_in
