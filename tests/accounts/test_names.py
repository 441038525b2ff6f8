"""Which names are taken, and how they are found."""

import pytest

from arena_site.accounts.models import Player
from arena_site.common.text import searchable
from arena_site.hourly.audit import differences
from arena_site.hourly.models import Standing
from arena_site.player_pages.account_closing import erase
from arena_site.workshop import opponent_queries
from gladiators.rules.links import share_token
from tests import site
from tests.hourly import arenas

pytestmark = pytest.mark.usefixtures("database")


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": site.PASSWORD, "password2": site.PASSWORD})


@pytest.mark.parametrize(
    "name", ["राहुल", "علی\u200cرضا", "தமிழ்", "বাংলা", "น้ำ", "ශ්\u200dරී", "田中さんABC", "Иван_pro", "שרה", "_a.b-9"]
)
def test_a_name_in_any_script_signs_up_and_in_and_has_a_page(client, name):
    assert sign_up(client, name).status_code == 302
    client.logout()
    assert client.post("/accounts/login/", {"login": name, "password": site.PASSWORD}).status_code == 302
    assert client.get(Player.objects.get().get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ann\u3164", "invisible character"),
        ("\u3164\u3164", "invisible character"),
        ("a\u200cnn", "invisible character U+200C"),
        ("ann\ufe0f", "invisible character U+FE0F"),
        ("ann🙂", "U+1F642"),
        ("p\u0430ul", "letters look alike (Latin, Cyrillic)"),
        ("\u0440\u043e\u0440", "looks just like"),
        ("p\u0251ul", "looks just like"),
        ("pauI", "looks just like"),
        ("h0use", "reserved"),
        ("ADMIN", "reserved"),
        ("علیab", "right to left"),
        ("ｈouse", "reserved"),
        ("The.House", "reserved"),
    ],
    ids=ascii,
)
def test_a_name_that_hides_or_mimics_is_refused_with_the_cause(client, name, cause):
    site.player("paul")
    site.player("pop")
    assert cause in sign_up(client, name).text
    assert Player.objects.count() == 2


@pytest.mark.parametrize("name", ["ann\u3164", "p\u0430ul"], ids=ascii)
def test_a_name_from_before_these_rules_still_signs_in(client, name):
    site.player("paul")
    site.player(name)
    assert client.post("/accounts/login/", {"login": name, "password": site.PASSWORD}).status_code == 302
    assert client.get("/stable/").context["user"].username == Player.normalize_username(name)


@pytest.mark.parametrize(
    "name", ["\u3164" * 3, "\u2800" * 4, "\ufffc" * 3, "a\u200b\u200b", "\uffa0\u115f\u1160"], ids=ascii
)
def test_an_invisible_name_cannot_be_saved_but_one_that_was_still_opens(as_owner, owner, name):
    errors = as_owner.post("/build/", site.form(action="save", name=name, **{"a0-name": name})).context["sheet"].errors
    assert errors.keys() == {"name", "a0-name"}
    assert errors["name"].startswith("Invisible characters")
    older = site.enter(site.draft(owner, name=name))
    site.play()
    assert as_owner.get(f"/build/?share={share_token(older.build)}").context["original"] == older
    assert list(differences()) == []


@pytest.mark.parametrize(("name", "cause"), [("te\u200bst", "placeholder"), ("Gilded\u3164 Riposte", "already called")])
def test_invisible_characters_get_an_attack_past_no_rule(as_owner, name, cause):
    assert cause in as_owner.post("/build/", site.form(action="save", **{"a1-name": name})).text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("eclair", "Éclair"),
        ("Ogre's", "Ogre’s"),
        ("big  top", "Big\u00a0Top"),
        ("strasse", "STRAẞE"),
        ("ιρις", "Ίρις"),
        ("gudrun thor", "Guðrún Þór"),
        ("soren", "Søren"),
        ('"a-b"', "“Ａ–Ｂ”"),
        ("ab", "a\u200db"),
    ],
)
def test_one_folding(typed, name):
    assert searchable(typed) == searchable(name)


def test_folding_keeps_what_other_scripts_spell_with():
    assert searchable("राहुल") == "राहुल"
    assert searchable("한글") == "한글"


def test_every_search_and_sort_uses_it(client, settings):
    def found(text):
        rows = site.lines_on(client.get("/scoreboard/", {"q": text, "sort": "name"}))
        return [row.gladiator.name for row in rows], sorted(each.build.name for each in opponent_queries.named(text, 9))

    settings.ARENA_HOUSE = False
    owners = {"Zenobia": "Zoë", "Éclair": "Zoë", "Ogre’s  Club": "bob", "Íris": "bob"}
    *_, iris = [arenas.enter(owner, arenas.plain(name, 1, 1, 1)) for name, owner in owners.items()]
    arenas.run(0)
    arenas.order(iris, "withdraw", 1)
    arenas.run(1)
    assert found("")[0] == ["Éclair", "Ogre’s  Club", "Zenobia"]
    assert found("ECLAIR") == (["Éclair"], ["Éclair"])
    assert found("ogre's\u00a0club") == (["Ogre’s  Club"], ["Ogre’s  Club"])
    assert found("íris") == found("iris") == ([], ["Íris"])
    assert found("zoe") == (["Éclair", "Zenobia"], ["Zenobia", "Éclair"])
    assert found("bob")[1] == ["Ogre’s  Club", "Íris"]
    assert "There is a player called" in client.get("/scoreboard/?q=ZOE").text

    month = client.get("/scoreboard/?board=month&q=iris").text
    assert '<span class="tag">Withdrawn</span>' in month
    assert [each["name"] for each in client.get("/api/v1/scoreboards/month").json()["items"] if each["withdrawn"]] == [
        "Íris"
    ]

    erase(iris.owner)
    assert found("bob") == ([], [])
    assert not Standing.objects.filter(folded_name__contains="bob").exists()


@pytest.mark.parametrize(
    ("stored", "typed"), [("کاوه", "كاوه"), ("علی", "علي"), ("كـاوه", "کاوه"), ("رستم ۲", "رستم 2")]
)
def test_search_takes_the_letters_of_persian_and_arabic_keyboards_as_one(stored, typed):
    assert searchable(stored) == searchable(typed)
