"""Reads the site in a made-up language."""

import re

import pytest
from django.test import Client

from tests import site
from tests.languages.made_up import HEADERS, OPENING, translated
from tests.languages.unmarked import Page, unmarked_in_page, unmarked_in_text

pytestmark = pytest.mark.usefixtures("database", "made_up_language")


def faults_of(client, path):
    html = client.get(path, headers=HEADERS, follow=True).text
    assert OPENING in html, path
    yield from (f"{path}: {word} is not marked" for word in unmarked_in_page(html))
    for tag, name, value in Page(html).markup:
        if name not in ("d", "points", "transform") and re.fullmatch(r"-?\d+,\d+%?", value):
            yield f"{path}: <{tag} {name}> has the reader's decimal comma"


def test_the_language_is_wrapped_and_longer_and_keeps_placeholders_and_markup():
    assert translated('Save <a href="x">%(name)s</a> {now}') == '‹Sávééé <a href="x">%(name)s</a> {now}›'


def test_the_check_notices_english_outside_a_sentence_and_inside_one():
    html = f'<p title="Why">vs {translated("Meet %(who)s.") % {"who": "nobody"}} <bdi>Dame Fortune</bdi></p>'
    assert unmarked_in_page(html) == ["Why", "nobody", "vs"]


def test_all_that_a_visitor_reads_is_marked(arena):
    paths = [*site.public_pages(arena.gladiator), "/accounts/login/", "/accounts/signup/", "/no-such-page/"]
    assert [fault for path in paths for fault in faults_of(Client(), path)] == []


def test_all_that_a_player_reads_is_marked(arena, as_owner):
    paths = [*site.public_pages(arena.gladiator), *site.own_pages(arena.draft)]
    assert [fault for path in paths for fault in faults_of(as_owner, path)] == []


@pytest.mark.parametrize("path", ["/", "/rules/", "/scoreboard/"])
def test_visitors_each_get_their_own_language_from_the_cache(arena, client, path, django_assert_num_queries):
    english, made_up = client.get(path).text, client.get(path, headers=HEADERS).text
    assert OPENING not in english
    assert unmarked_in_page(made_up) == []
    with django_assert_num_queries(2):
        assert client.get(path, headers={"Accept-Language": "de, en-GB;q=0.8"}).text == english
        assert client.get(path, headers=HEADERS).text == made_up


def test_the_mail_that_confirms_an_address_and_resets_a_password_is_marked(owner, as_owner, settings, mailoutbox):
    settings.ARENA_SENDS_MAIL = True
    email = "livia@example.org"
    as_owner.post("/accounts/email/", {"email": email, "password": site.PASSWORD, "action_add": ""}, headers=HEADERS)
    owner.emailaddress_set.update(verified=True)
    Client().post("/accounts/password/reset/", {"email": email}, headers=HEADERS)
    assert len(mailoutbox) == 2
    for mail in mailoutbox:
        assert unmarked_in_text(f"{mail.subject}\n{mail.body}", names=["testserver"]) == []
