"""What goes outside the site is in its reader's language, whoever caused it."""

import json
import re
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from arena_site.accounts.models import Player
from arena_site.contests.services import hosting
from arena_site.news.models import Outlet
from gladiators.rules.twists import OPEN
from tests.contests.arenas import as_, club, player
from tests.contests.conftest import clock
from tests.notifications.conftest import push
from tests.notifications.test_webhooks import PATH, after, service

__all__ = ["clock", "push", "service"]

READERS = {"Ann": "en", "Ana": "es"}


def in_language(language, english):
    with translation.override(language):
        return translation.gettext(english)


def languages_in(texts, english):
    """Says in which languages each text has this sentence."""
    patterns = {
        each: ".+".join(map(re.escape, re.split(r"\{\w+\}", in_language(each, english)))) for each in ("en", "es", "fr")
    }
    return {key: [each for each, it in patterns.items() if re.search(it, text)] for key, text in texts.items()}


@pytest.fixture
def readers(clock, settings):
    settings.ARENA_SENDS_MAIL = True
    for name, language in READERS.items():
        Player.objects.filter(pk=player(name).pk).update(language=language)
        EmailAddress.objects.create(user=player(name), email=f"{language}@example.org", verified=True)


def test_one_cup_reaches_push_mail_hook_and_feed_in_each_readers_language(readers, push, service, clock, mailoutbox):
    office = club("Bob", *READERS)
    for name, language in READERS.items():
        push.subscribe(name, device=language)
        for action in "digest_on", "feed_on", "hook_on":
            as_(name).post("/news/outside/", {"action": action, "url": f"https://{service.host}{PATH}{language}"})
    with translation.override("fr"):
        hosting.host(player("Bob"), "cup", "Office Cup", OPEN, 2, club=office)
        push.after()
        after(clock, 86400)

    pushed = {path.strip("/"): message["text"] for path, message in push.received}
    hooked = {urlsplit(path).path[-2:]: body["content"] for path, body in service.received}
    mailed = {mail.to[0].partition("@")[0]: mail.body for mail in mailoutbox}
    feeds = {
        each.language: Client().get(f"/news/feed/{each.token}/", headers={"Accept-Language": "fr"}).text
        for each in Outlet.objects.filter(kind="feed")
    }
    assert languages_in(pushed, "You can still enter {contest}, until {when}.") == {"en": ["en"], "es": ["es"]}
    for texts in hooked, mailed, feeds:
        opened = "{contest} opened for {club}, with entries until {when}."
        assert languages_in(texts, opened) == {"en": ["en"], "es": ["es"]}
    assert ["?lang=es" in hooked[language] for language in ("en", "es")] == [False, True]


def test_a_clubs_webhook_is_in_the_clubs_language_and_not_its_founders(readers, service, clock):
    manage = f"{club('Ana').get_absolute_url()}manage/"
    for action in "hook_on", "language", "hook_test":
        as_("Ana").post(manage, {"action": action, "url": f"https://{service.host}{PATH}", "language": "fr"})
    after(clock, 1)
    ((_, body),) = service.received
    test = in_language("fr", "This is a test from The Arena. News will come here.")
    assert test in json.dumps(body, ensure_ascii=False)
    assert "This is a test" not in test


def test_a_password_reset_is_in_its_readers_language_and_not_the_askers(readers, client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "es@example.org"}, headers={"Accept-Language": "fr"})
    assert mailoutbox[0].subject == f"The Arena: {in_language('es', 'Password Reset Email')}"
    assert "usted" not in mailoutbox[0].body.lower()
