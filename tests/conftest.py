import gc
import os
import signal

import pytest
from django.core.cache import caches
from django.utils import timezone
from hypothesis import HealthCheck, settings

from arena_site.hourly import status
from arena_site.workshop import odds_panels
from tests.fight_night.arenas import Eve

pytest_plugins = ["tests.six_hours", "tests.accounts.providers", "tests.languages.made_up"]

settings.register_profile(
    "seeded", derandomize=True, database=None, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    # A run that is terminated should still stop the servers that it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would search all that has been imported


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _empty_caches():
    for cache in caches.all():
        cache.clear()
    odds_panels._field_and_champions.cache_clear()


@pytest.fixture(autouse=True)
def _just_started(monkeypatch):
    """An arena with no hours is late once its process is ten minutes old, as a long run of tests becomes."""
    monkeypatch.setattr(status, "_PROCESS_STARTED", timezone.now())


@pytest.fixture
def version_2(settings):
    """For what only that version has, or needs its pace: many battles an hour, and ten newcomers in a stable."""
    settings.ARENA_RULES = 2


@pytest.fixture
def eve(db, settings, time_machine):
    settings.ARENA_HOUSE = False
    return Eve(time_machine)
