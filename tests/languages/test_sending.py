"""What goes outside the site is in its reader's language, whoever caused it."""

import json

import feedparser
import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import translation

from arena_site.accounts.models import Player
from arena_site.news.models import Outlet
from tests.contests.arenas import as_, challenge, club, player
from tests.contests.conftest import clock
from tests.notifications.conftest import push
from tests.notifications.test_webhooks import PATH, after, service

__all__ = ["clock", "push", "service"]

READERS = {"Ann": "en", "Ana": "es"}


def in_language(language, english):
    with translation.override(language):
        return translation.gettext(english)


@pytest.fixture
def readers(clock, settings):
    settings.ARENA_SENDS_MAIL = True
    for name, language in READERS.items():
        Player.objects.filter(pk=player(name).pk).update(language=language)
        EmailAddress.objects.create(user=player(name), email=f"{language}@example.org", verified=True)


def test_one_challenge_each_reaches_push_mail_hook_and_feed_in_its_readers_language(
    readers, push, service, clock, mailoutbox
):
    for name, language in READERS.items():
        push.subscribe(name, device=language)
        for action in "digest_on", "feed_on", "hook_on":
            as_(name).post("/news/outside/", {"action": action, "url": f"https://{service.host}{PATH}{language}"})
    with translation.override("fr"):
        for name in READERS:
            challenge("Bob", name)
        push.after()
        after(clock, 86400)

    for name, language in READERS.items():
        feed = Outlet.objects.get(player=player(name), kind="feed")
        atom = Client().get(f"/news/feed/{feed.token}/", headers={"Accept-Language": "fr"}).text
        (mail,) = (each for each in mailoutbox if each.to == [f"{language}@example.org"])
        (pushed,) = (message["text"] for device, message in push.received if device.endswith(language))
        (hooked,) = (
            json.dumps(body, ensure_ascii=False) for path, body in service.received if f"{PATH}{language}" in path
        )
        own, others = (
            in_language(language, "Answer it!"),
            [in_language(each, "Answer it!") for each in ("en", "es", "fr")],
        )
        for text in pushed, hooked:
            assert [each for each in others if each in text] == [own]
        assert mail.subject == in_language(language, "The Arena: your day")
        assert ("challenged you" in mail.body) == ("challenged you" in atom) == (language == "en")
        assert feedparser.parse(atom).feed.language == language
        assert ("?lang=es" in hooked) == (language == "es")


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
