"""Reads plans, picks, the show and the month's end in a made-up language."""

import pytest
from django.test import Client

from tests.contests.arenas import as_
from tests.fight_night.arenas import pages_through_a_night
from tests.languages.made_up import HEADERS
from tests.languages.unmarked import unmarked_in_page

pytestmark = pytest.mark.usefixtures("made_up_language")


def test_every_page_before_and_after_a_night_is_marked(eve):
    for reader, path in pages_through_a_night(eve):
        page = (as_(reader) if reader else Client()).get(path, headers=HEADERS)
        assert page.status_code == 200, path
        assert unmarked_in_page(page.text) == [], path


def test_so_is_what_a_tap_is_answered_with(eve):
    dee, headers = as_("dee"), HEADERS | {"HX-Request": "true"}
    assert unmarked_in_page(dee.post("/fight-night/seal/", eve.plan("Bea", "psi"), headers=headers).text) == []
    eve.play()
    refusal = dee.post("/fight-night/seal/", eve.plan("Bea", "psi"), headers=HEADERS, follow=True)
    assert unmarked_in_page(refusal.text) == []
