from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from arena_site.lessons.rules.course import lessons
from tests import site
from tests.contests.arenas import form

pytestmark = pytest.mark.usefixtures("db")

TWO_WEEKS = 14 * 86400


@pytest.fixture
def days_pass(time_machine):
    time_machine.move_to(timezone.now(), tick=True)
    return lambda days: time_machine.shift(timedelta(days=days))


@pytest.fixture
def ann(days_pass):
    site.player("Ann")
    client = Client()
    client.post("/accounts/login/", {"login": "Ann", "password": site.PASSWORD})
    return client


def test_a_player_who_keeps_coming_stays_signed_in_and_so_does_their_cookie(ann, days_pass):
    for _ in range(3):
        days_pass(13)
        page = ann.get("/stable/")
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == TWO_WEEKS
        assert page.cookies["sessionid"]["httponly"]
    days_pass(14.1)
    assert ann.get("/stable/").status_code == 302


def test_visits_write_to_the_session_once_a_day(ann, days_pass):
    with CaptureQueriesContext(connection) as queries:
        for _ in range(10):
            days_pass(0.26)
            ann.get("/rules/")
    assert sum(each["sql"].startswith('UPDATE "django_session"') for each in queries) == 2


def test_a_visitor_who_keeps_coming_keeps_their_stars(client, days_pass):
    client.post("/learn/the-eel/", form(lessons()["the-eel"].model))
    for _ in range(3):
        days_pass(10)
        client.get("/")
    assert "3 of 72 stars" in site.words(client.get("/learn/"))


def test_a_picture_that_anyone_may_keep_never_carries_the_cookie(ann, days_pass):
    gladiator = site.enter(site.draft(site.player("Bob")))
    site.play()
    days_pass(2)
    assert not ann.get(f"{gladiator.get_absolute_url()}portrait.svg").cookies


def test_a_visit_makes_no_session(client):
    client.get("/")
    client.get("/build/")
    assert not Session.objects.exists()
