"""Whose language a page, a link and its poster are in."""

import re

import pytest
from django.test import Client
from django.utils import translation

from arena_site.accounts.models import Player
from arena_site.clubs.models import Club
from arena_site.common.tags import ordinal
from tests import site
from tests.contests.arenas import Clock, as_, club, player
from tests.gauntlet.runs import open_gauntlet, run_by
from tests.site import PASSWORD

pytestmark = pytest.mark.usefixtures("database")

LANGUAGES = "en", "es", "fr"


def language_of(response):
    return re.search(r'<html lang="([\w-]+)"', response.text)[1]


def asking_for(language):
    return {"Accept-Language": language}


def choose(client, language, page="/rules/", **options):
    return client.post("/language/", {"language": language, "next": page}, **options)


@pytest.mark.parametrize(
    ("header", "arenas", "expected"),
    [
        ("", "en", "en"),
        ("", "fr", "fr"),
        ("de, *;q=0.5", "es", "es"),
        ("de, en-GB;q=0.5", "es", "en"),
        ("es-419, en;q=0.9", "fr", "es"),
        ("en;q=0.3, fr-CA", "en", "fr"),
        ("fr;q=0", "en", "en"),
        (";;=", "fr", "fr"),
    ],
)
def test_the_browser_goes_before_the_arena(client, settings, header, arenas, expected):
    settings.ARENA_LANGUAGE = arenas
    page = client.get("/rules/", headers=asking_for(header))
    assert language_of(page) == page["Content-Language"] == expected


def test_a_visitors_choice_goes_before_the_browser_keeps_the_page_and_needs_no_token():
    client = Client(enforce_csrf_checks=True, headers=asking_for("es"))
    page = choose(client, "fr", "/scoreboard/?board=players", follow=True)
    assert page.redirect_chain == [("/scoreboard/?board=players", 302)]
    assert language_of(page) == language_of(client.get("/no-such-page/")) == "fr"
    assert "sessionid" not in client.cookies


def test_a_players_choice_goes_first_and_follows_them_to_another_device():
    choose(as_("Ann"), "es")
    other_device = as_("Ann")
    other_device.cookies["language"] = "fr"
    for path in "/rules/", "/no-such-page/":
        assert language_of(other_device.get(path, headers=asking_for("en"))) == "es"
    assert other_device.get("/accounts/data.json").json()["language"] == "es"


def test_a_language_that_the_arena_no_longer_has_is_passed_over(client):
    Player.objects.filter(pk=player("Ann").pk).update(language="xx")
    assert language_of(as_("Ann").get("/", headers=asking_for("fr"))) == "fr"


@pytest.mark.parametrize("page", ["https://example.org/", "//example.org/", "/\\example.org", "/a\nb", "rules", ""])
def test_the_choice_leads_only_to_a_page_of_this_site(client, page):
    assert choose(client, "fr", page).url == "/"
    assert choose(client, "fr", page, headers={"Referer": "http://testserver/titles/"}).url == "/titles/"


def test_a_language_that_the_arena_lacks_is_refused(client):
    refusal = choose(client, "de")
    assert (refusal.status_code, "language" in refusal.cookies) == (400, False)
    assert "The arena does not have that language." in refusal.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_footer_names_each_language_in_itself_and_says_who_translated(client, language):
    for path in "/", "/no-such-page/":
        footer = client.get(path, headers=asking_for(language)).text.partition("<footer>")[2]
        assert re.findall(r">(\w+)</button>", footer) == ["English", "Español", "Français"]
        assert re.search(r"\b(AI|IA)\b", footer)


def test_a_new_player_starts_in_the_language_in_which_they_signed_up_by_a_shared_invitation(client):
    invitation = f"{club('Ann').invitation_path}?lang=es"
    form = {"username": "Newt", "password1": PASSWORD, "password2": PASSWORD, "next": invitation}
    client.post("/accounts/signup/", form, headers=asking_for("fr"))
    assert (player("Newt").language, player("Newt").memberships.count()) == ("fr", 1)


def test_a_new_club_has_the_arenas_language_and_only_its_founder_changes_it(settings):
    settings.ARENA_LANGUAGE = "es"
    manage = f"{club('Ann', 'Bob').get_absolute_url()}manage/"
    for name, language, kept in ("Bob", "fr", "es"), ("Ann", "xx", "es"), ("Ann", "fr", "fr"):
        as_(name).post(manage, {"action": "language", "language": language})
        assert Club.objects.get().language == kept


@pytest.mark.parametrize("path", ["/", "/rules/", "/titles/"])
def test_readers_in_three_languages_each_get_their_own_from_both_caches(arena, client, path, django_assert_num_queries):
    first = {each: client.get(path, headers=asking_for(each)) for each in LANGUAGES}
    assert [language_of(page) for page in first.values()] == list(LANGUAGES)
    for language, page in first.items():
        with django_assert_num_queries(1):
            assert client.get(path, headers=asking_for(language)).text == page.text

    readers = {each: site.signed_in(Player.objects.create_user(each * 2, language=each)) for each in LANGUAGES}
    shared = [reader.get("/rules/").text.partition('id="in-short"')[2][:400] for reader in readers.values()]
    assert [reader.get("/rules/").text.partition('id="in-short"')[2][:400] for reader in readers.values()] == shared
    assert ["Spend 720 points" in each for each in shared] == [True, False, False]
    assert len(set(shared)) == 3


def test_a_link_opens_in_its_readers_language_with_a_poster_in_its_sharers(time_machine, client):
    Clock(time_machine)
    open_gauntlet()
    path, ann = run_by("Ann").get_absolute_url(), as_("Ann")
    assert f"{path}</samp>" in ann.get(path).text
    choose(ann, "fr")
    assert f"{path}?lang=fr</samp>" in ann.get(path).text

    page = client.get(f"{path}?lang=fr", headers=asking_for("es"))
    assert language_of(page) == "es"
    assert f'og:url" content="http://testserver{path}?lang=fr"' in page.text
    poster = re.search(r'og:image" content="([^"]*)"', page.text)[1].replace("&amp;", "&")
    posters = {each: client.get(f"{path}card.png", headers=asking_for(each)).content for each in LANGUAGES}
    assert len(set(posters.values())) == 3
    assert client.get(poster).content == posters["fr"]


@pytest.mark.parametrize("path", ["/sw.js", "/manifest.webmanifest"])
def test_the_installed_app_and_its_offline_page_are_translated(client, path):
    replies = [client.get(path, headers=asking_for(each)) for each in LANGUAGES]
    assert {each.status_code for each in replies} == {200}
    assert len({each.content for each in replies}) == 3


@pytest.mark.parametrize(
    ("language", "places"),
    [("en", "1st 2nd 3rd 11th 21st"), ("es", "1.º 2.º 3.º 11.º 21.º"), ("fr", "1re 2e 3e 11e 21e")],
)
def test_places_are_plain_text_in_the_languages_own_way(language, places):
    with translation.override(language):
        assert " ".join(map(ordinal, (1, 2, 3, 11, 21))) == places


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_players_text_stays_text_inside_a_translated_sentence(language):
    name = "<i>%(x)s {y} & Co"
    draft, ann = site.draft(player("Ann"), name=name), as_("Ann")
    office = club("Ann", name=name).get_absolute_url()
    choose(ann, language)
    for path in "/", draft.get_absolute_url(), f"{office}manage/":
        page = ann.get(path).text
        assert "&lt;i&gt;%(x)s {y} &amp; Co" in page
        assert "<i>%" not in page


@pytest.mark.parametrize("language", ["es", "fr"])
def test_what_programs_read_is_the_same_in_every_language(arena, as_owner, settings, language):
    battle = arena.gladiator.appearances.first().battle.get_absolute_url()
    paths = f"{battle}log.txt", f"{battle}log.json", "/api/v1/titles", "/api/v1/battles?limit=x", "/accounts/data.json"
    in_english = [as_owner.get(path).text for path in paths]
    settings.ARENA_LANGUAGE = language
    assert [as_owner.get(path, headers=asking_for(language)).text for path in paths] == in_english
