"""Which tests a run takes. With no arguments it leaves out the long ones, and says so."""

from collections import Counter

import pytest

LONG = {
    "browser": "play in Chromium",
    "services": "start and kill real servers and workers, on databases of their own",
    "slow": "play long histories, fuzz, or go through every route again",
}

_left_out = Counter()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="leave out nothing")
    parser.addoption(
        "--database-only", action="store_true", help="only the tests that depend on Django's test database"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "one_database: long tests of the rules, which are not repeated on PostgreSQL")
    config.addinivalue_line("markers", "smoke: the few tests in Chromium that a quick run takes")
    for mark, meaning in LONG.items():
        config.addinivalue_line("markers", f"{mark}: tests that {meaning}")


@pytest.hookimpl(tryfirst=True)  # so that `-m browser` finds the mark
def pytest_collection_modifyitems(config, items):
    options = config.option
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker("browser")
    is_chosen = options.keyword or options.markexpr or config.args_source is pytest.Config.ArgsSource.ARGS
    if options.database_only:
        items[:] = filter(_uses_the_database, items)
    elif not (options.all or is_chosen):
        _left_out.update(filter(None, map(_long_mark, items)))
        items[:] = [item for item in items if not _long_mark(item)]
    items.sort(
        key=lambda item: not item.get_closest_marker("slow")
    )  # or the run would end with one core on one long test
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = dict(_left_out)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Each of pytest-xdist's workers collects the same tests."""
    for mark, count in getattr(node, "workeroutput", {}).get("left_out", {}).items():
        _left_out[mark] = count


def pytest_terminal_summary(terminalreporter):
    if _left_out:
        terminalreporter.section("left out")
        for mark, count in sorted(_left_out.items()):
            terminalreporter.line(f"{count} tests that {LONG[mark]} (-m {mark})")
        terminalreporter.line("`bin/test --all` runs these too, and then repeats the database's tests on PostgreSQL.")


def _long_mark(item):
    return next((mark for mark in LONG if item.get_closest_marker(mark)), None)


def _uses_the_database(item):
    """What a browser makes of a page is the same on either database."""
    fixtures = set(item.fixturenames)
    if "browser" in fixtures or item.get_closest_marker("one_database"):
        return False
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & fixtures
