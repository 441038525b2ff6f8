from smtplib import SMTPDataError, SMTPRecipientsRefused
from unittest.mock import Mock

import feedparser
import pytest
from allauth.account.models import EmailAddress

from arena_site.clubs import membership
from arena_site.contests.services import hosting
from arena_site.news.models import Outlet
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import as_, challenge, club, player
from tests.notifications.test_webhooks import after, press

LONG_SITE = "https://the-arena.of-a-department.in-a-company.example.org"


@pytest.fixture
def digest(clock, settings):
    settings.ARENA_SENDS_MAIL, settings.ARENA_URL = True, LONG_SITE
    EmailAddress.objects.create(user=player("Ann"), email="ann@example.org", verified=True)
    press("digest_on")
    challenge("Bob", "Ann")
    return Outlet.objects.get()


def test_the_address_that_stops_a_digest_is_on_one_line(digest, clock, mailoutbox):
    after(clock, 86400)
    lines = mailoutbox[0].message().as_bytes(linesep="\r\n").decode().split("\r\n")
    assert f"List-Unsubscribe: <{LONG_SITE}/news/unsubscribe/{digest.token}/>" in lines
    assert "List-Unsubscribe-Post: List-Unsubscribe=One-Click" in lines


@pytest.mark.parametrize(
    ("error", "tries", "stays_on"),
    [
        (SMTPRecipientsRefused({"ann@example.org": (550, b"No such user")}), 1, False),
        (SMTPDataError(554, b"Spam"), 1, True),
        (SMTPRecipientsRefused({"ann@example.org": (450, b"Later")}), 2, True),
    ],
)
def test_only_a_passing_refusal_is_tried_again(digest, clock, monkeypatch, error, tries, stays_on):
    monkeypatch.setattr("django.core.mail.EmailMessage.send", send := Mock(side_effect=error))
    after(clock, 86400)
    after(clock, 3600)
    assert send.call_count == tries
    assert Outlet.objects.get().is_on == stays_on
    assert ("Your daily email could not be delivered" in as_("Ann").get("/news/").text) != stays_on


def test_a_removed_member_is_not_mailed_the_clubs_news(digest, clock, mailoutbox):
    office = club("Bob", "Ann")
    hosting.host(player("Bob"), "cup", "Members Only", OPEN, 99, club=office)
    membership.remove(player("Bob"), office, player("Ann"))
    after(clock, 86400)
    assert "has removed you" in mailoutbox[0].body
    assert "Members Only" not in mailoutbox[0].body


def feed_of(name):
    as_(name).post("/news/outside/", {"action": "feed_on"})
    return f"/news/feed/{Outlet.objects.get(player__username=name).token}/"


def test_each_feed_has_an_id_of_its_own_and_no_id_changes_with_the_address(clock, client, settings):
    def ids(name):
        feed = feedparser.parse(client.get(feed_of(name)).text)
        return feed.feed.id, [entry.id for entry in feed.entries]

    challenge("Bob", "Ann")
    before = ids("Ann")
    settings.ARENA_URL = LONG_SITE
    assert ids("Ann") == before
    settings.ARENA_URL = ""
    assert ids("Bob")[0] != before[0]


def test_an_unchanged_feed_is_a_304_even_while_it_is_empty(clock, client):
    address = feed_of("Ann")
    for _ in range(2):
        known = {"If-None-Match": client.get(address)["ETag"]}
        clock.wait(1)
        assert client.get(address, headers=known).status_code == 304
        challenge("Bob", "Ann", taunt=address[-9:] + known["If-None-Match"])
        assert client.get(address, headers=known).status_code == 200


def test_an_arena_without_mail_offers_none(clock, client):
    site.player("Ann")
    pages = [client.get(f"/accounts/{page}/") for page in ("login", "signup")]
    paths = "/accounts/", "/accounts/password/change/", "/news/", "/news/outside/", "/rules/"
    for page in pages + [as_("Ann").get(path) for path in paths]:
        said = site.words(page).lower()
        assert not any(word in said for word in ("mail", "forgot", "digest")), page.request["PATH_INFO"]
