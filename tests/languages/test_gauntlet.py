"""Reads the gauntlet in a made-up language."""

import pytest

from tests.contests.arenas import Clock
from tests.gauntlet.runs import client_of, pages_through_a_day
from tests.languages.made_up import HEADERS
from tests.languages.unmarked import unmarked_in_page

pytestmark = pytest.mark.usefixtures("db", "made_up_language")


def test_every_page_of_a_day_is_marked(time_machine):
    for reader, path in pages_through_a_day(Clock(time_machine)):
        page = client_of(reader).get(path, headers=HEADERS, follow=True)
        assert page.status_code == 200, path
        assert unmarked_in_page(page.text) == [], path
