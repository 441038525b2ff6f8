import time

import pytest
from django.core.signals import request_started
from playwright.sync_api import expect

from arena_site.hourly.status import ArenaStatus
from tests import site
from tests.services.programs import find_chromium

MISSING = "/no-such-page/"
CHROMIUM = find_chromium()


@pytest.fixture(scope="session")
def browser_type_launch_args():
    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium on PATH")
    return {"executable_path": CHROMIUM, "args": ["--disable-gpu"]}  # it would be emulated, slowly


@pytest.fixture
def browsers_language():
    """A test can parametrize this, for every tab that it opens."""
    return "en-US"


@pytest.fixture
def tab(transactional_db, live_server, new_context, browsers_language):
    """Opens a page on the live site, and fails the test if its console shows an error."""
    errors, contexts = [], []

    def open_tab(player=None, expecting_errors=False, service_workers="block", **options):
        """A service worker would hide navigations from `page.route`."""
        options.setdefault("locale", browsers_language)
        contexts.append(context := new_context(base_url=live_server.url, service_workers=service_workers, **options))
        if player:
            session = site.signed_in(player).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.set_default_timeout(40_000)
        if not expecting_errors:
            page.on(
                "console",
                lambda note: (
                    note.type == "error"
                    and MISSING not in note.location["url"]
                    and errors.append(f"{page.url}: {note.text}")
                ),
            )
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(autouse=True)
def slow_htmx():
    """A test that does not wait for a reply then fails every time, not just on a busy machine."""

    def dawdle(environ, **_):
        if "HTTP_HX_REQUEST" in environ:
            time.sleep(0.3)

    request_started.connect(dawdle)
    yield
    request_started.disconnect(dawdle)


@pytest.fixture(autouse=True)
def eager_pages(monkeypatch):
    """They would ask whether an hour has ended only every ten seconds."""
    monkeypatch.setattr(ArenaStatus, "poll_seconds", 1)


@pytest.fixture(autouse=True, scope="session")
def patient_expectations():
    expect.set_options(timeout=40_000)  # only a failing test waits this long
