"""Normalizing a run of accents takes quadratic time, so no text may be normalized before it is cut."""

import unicodedata
from urllib.parse import quote, urlencode

import pytest

from arena_site.accounts.models import BlockedWord, Player
from tests import site

pytestmark = pytest.mark.usefixtures("database")


MARKS = "a" + "\u0301\u0316" * 2000
ACCOUNT = {"username": "Newcomer", "login": "Livia", "password": "wrong", "email": "a@example.org", "next": "/"}
BUILD = site.form(action="save", motto="", paste="", rival="", replaced="")
FORMS = {
    "/accounts/signup/": ACCOUNT | {"password1": "x", "password2": "x"},
    "/accounts/login/": ACCOUNT,
    "/accounts/password/reset/": ACCOUNT,
    "/admin/login/": ACCOUNT,
    "/build/": BUILD,
    "/build/odds/": BUILD,
    "/duels/new/open/": BUILD,
    "/clubs/": {"name": "Club"},
    "/cups/host/": {"name": "Cup", "kind": "cup", "twist": "open", "hours": 1},
    "/news/outside/": {"action": "hook_on", "url": ""},
}


@pytest.fixture(autouse=True)
def no_long_text_is_normalized(database, monkeypatch, settings):
    settings.ARENA_SENDS_MAIL, settings.ACCOUNT_RATE_LIMITS = True, False
    BlockedWord.objects.create(word="darn")
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    yield
    assert max(lengths) <= 1000


@pytest.mark.parametrize("address", FORMS)
def test_in_any_field_of_any_form(client, as_owner, address):
    for field in FORMS[address]:
        for sender in client, as_owner:
            for text in MARKS, f"https://{MARKS}/", urlencode({"name": MARKS, "attack": "0", "a0-name": MARKS}):
                assert sender.post(address, FORMS[address] | {field: text}).status_code < 500, field
    assert Player.objects.filter(username__startswith="a").count() == 0


@pytest.mark.parametrize("action", ["import", "download", "start:blur", "login"])
def test_in_the_builders_other_buttons(client, action):
    sent = BUILD | {"action": action, "name": MARKS, "paste": f'{{"name": "{MARKS}"}}'}
    assert client.post("/build/", sent).status_code < 500


@pytest.mark.parametrize(
    "address", ["/players/{}/", "/duels/?build&against={}", "/scoreboard/?q={}", "/admin/accounts/player/?q={}"]
)
def test_in_any_address(address):
    operator = site.signed_in(Player.objects.create_superuser("Boss"))
    assert operator.get(address.format(quote(MARKS))).status_code < 500
