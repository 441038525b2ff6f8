import pytest

from arena_site.accounts.models import Player
from tests import site

pytestmark = pytest.mark.usefixtures("database")


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": site.PASSWORD, "password2": site.PASSWORD})


def test_sign_up_out_and_in_again_in_another_letter_case(client, mailoutbox):
    assert sign_up(client, "Émile").url == "/build/"
    client.post("/accounts/logout/")
    assert client.get("/stable/").status_code == 302
    client.post("/accounts/login/", {"login": "éMILE", "password": site.PASSWORD})
    assert client.get("/stable/").status_code == 200
    assert Player.objects.get().username == "Émile"
    assert mailoutbox == []


@pytest.mark.parametrize(("taken", "tried"), [("Livia", "LIVIA"), ("Émile", "émile"), ("Straße", "STRASSE")])
def test_names_are_unique_ignoring_case(client, taken, tried):
    site.player(taken)
    assert "That name is taken" in sign_up(client, tried).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["", "..", "a/b", "<b>", "=1+1", "a\0b", "x" * 31, "House", "two words", "ﷺ"])
def test_unfit_names_are_refused(client, name):
    assert sign_up(client, name).status_code == 200
    assert not Player.objects.exists()


def test_a_wrong_password_says_so(client, owner):
    assert "do not match" in client.post("/accounts/login/", {"login": "Livia", "password": "wrong"}).text


def test_signing_in_never_leads_to_another_site(client, owner, settings):
    settings.ALLOWED_HOSTS = ["*"]
    data = {"login": "Livia", "password": site.PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/accounts/login/", data).url == "/"
