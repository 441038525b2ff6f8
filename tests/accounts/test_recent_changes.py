"""Someone at a player's open browser, which their provider lets straight through, cannot lock them out."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.test import Client
from django.utils import timezone

from arena_site.accounts.models import Player, RecentChange
from arena_site.launcher.tick import tick
from tests import site
from tests.accounts.providers import through
from tests.accounts.test_providers import NEW_PASSWORD, joins, links, signed_in_as

pytestmark = pytest.mark.usefixtures("db", "providers")

ADDRESS = {"email": "thief@example.org", "action_add": ""}


@pytest.fixture
def days_pass(time_machine, settings):
    settings.ARENA_SENDS_MAIL, settings.ARENA_HOUSE = True, False
    time_machine.move_to(timezone.now(), tick=True)
    return lambda days: time_machine.shift(timedelta(days=days))


@pytest.fixture
def thief(days_pass):
    """At Nelly's browser, having just been through Discord again."""
    through(client := joins(), "discord", "7")
    return client


def owner(provider="discord"):
    through(client := Client(), provider, "7")
    return client


def unlinks(client, provider="discord"):
    form = {"unlink": provider, "password": site.PASSWORD}
    return site.words(client.post("/accounts/ways-in/", form, follow=True))


def undoes(client, kind):
    form = {"change": RecentChange.objects.get(kind=kind).pk}
    return site.words(client.post("/accounts/ways-in/undo/", form, follow=True))


def signs_in_by_password():
    client = Client()
    client.post("/accounts/login/", {"login": "Nelly", "password": site.PASSWORD})
    return client


def test_the_link_stays_for_a_week_after_a_password_is_added(thief, days_pass):
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    days_pass(6.9)
    assert "this link stays until" in unlinks(thief)
    days_pass(0.2)
    assert "was added" not in site.words(thief.get("/"))
    assert "You no longer sign in with Discord" in unlinks(thief)


def test_every_session_shows_a_password_and_removing_it_signs_the_others_out(thief):
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    at_home, nelly = signs_in_by_password(), owner()
    for client in thief, at_home, nelly:
        assert "A password was added to your account" in site.words(client.get("/stable/"))
    assert "That is undone" in undoes(nelly, "password")
    assert [client.get("/stable/").status_code for client in (thief, at_home, nelly)] == [302, 302, 200]
    assert signed_in_as(signs_in_by_password()) is None
    assert "was added" not in site.words(nelly.get("/stable/"))


def test_a_second_tap_on_remove_says_so_and_another_player_cannot_remove_it(thief):
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    form, nelly = {"change": RecentChange.objects.get().pk}, owner()
    site.signed_in(site.player("Bob")).post("/accounts/ways-in/undo/", form)
    assert RecentChange.objects.exists()
    pages = [site.words(nelly.post("/accounts/ways-in/undo/", form, follow=True)) for _ in range(2)]
    assert "undone already" in pages[1]


def test_an_address_and_a_password_that_it_resets_are_shown_and_can_be_removed(thief, mailoutbox):
    thief.post("/accounts/email/", ADDRESS)
    EmailAddress.objects.update(verified=True)
    (at_home := Client()).post("/accounts/password/reset/", {"email": ADDRESS["email"]})
    link = next(word for word in mailoutbox[-1].body.split() if "/reset/key/" in word)
    at_home.post(at_home.get(link).url, NEW_PASSWORD)
    assert "this link stays until" in unlinks(signs_in_by_password())
    nelly = owner()
    assert "The email address thief@example.org was added" in site.words(nelly.get("/"))
    undoes(nelly, "email")
    undoes(nelly, "password")
    assert not EmailAddress.objects.exists()
    assert not Player.objects.get().has_usable_password()


def test_what_is_added_with_the_new_password_is_watched_too(thief, days_pass):
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    days_pass(6)
    links(thief, "oidc", "thief")
    days_pass(6)
    assert "this link stays until" in unlinks(thief)
    nelly = owner()
    assert "A sign-in with Office was added" in site.words(nelly.get("/"))
    undoes(nelly, "link")
    assert SocialAccount.objects.get().provider == "discord"


def test_a_strong_proof_through_a_link_that_was_just_added_gains_nothing_even_once_that_is_gone(thief):
    links(thief, "oidc", "thief")
    through(thief, "oidc", "thief")
    assert "this link stays until" in unlinks(thief)
    assert "You no longer sign in with Office" in unlinks(thief, "oidc")
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    assert "this link stays until" in unlinks(thief)
    assert "A password was added" in site.words(owner().get("/"))


def test_a_weak_proof_removes_neither_of_two_old_links(thief, days_pass):
    links(thief, "oidc", "7")
    days_pass(8)
    through(thief, "discord", "7")
    for provider in "discord", "oidc":
        assert "asked for no password" in unlinks(thief, provider)


@pytest.mark.parametrize("auth_time", [None, "just now", 2**40])
def test_an_id_token_with_no_usable_auth_time_is_a_weak_proof(days_pass, auth_time):
    def without_it(adapter, app, token):
        return {"sub": "7"} | ({"auth_time": auth_time} if auth_time else {})

    client = joins(provider="oidc")
    with patch("arena_site.accounts.providers.protocol.OpenIDAdapter._decode_id_token", without_it):
        through(client, "oidc", "7")
    client.post("/accounts/password/set/", NEW_PASSWORD)
    assert "this link stays until" in unlinks(client, "oidc")


def test_a_provider_that_says_it_has_just_asked_needs_no_week(days_pass):
    through(client := joins(provider="oidc"), "oidc", "7")
    client.post("/accounts/password/set/", NEW_PASSWORD)
    assert "was added" not in site.words(client.get("/"))
    assert "You no longer sign in with Office" in unlinks(client, "oidc")


def test_a_password_that_has_become_the_last_way_in_stays(thief, settings):
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    settings.ARENA_PROVIDERS = {}
    assert "your last way to sign in" in undoes(thief, "password")
    assert signed_in_as(signs_in_by_password()) == "Nelly"


@pytest.mark.parametrize("objects", [True, False])
def test_deleting_the_account_waits_a_week_in_which_its_owner_can_object(thief, days_pass, objects):
    thief.post("/accounts/delete/")
    days_pass(6.9)
    tick(id)
    nelly = owner()
    assert "Your account will be deleted on" in site.words(nelly.get("/"))
    if objects:
        undoes(nelly, "deletion")
    days_pass(0.2)
    tick(id)
    assert Player.objects.get().has_left != objects
    assert not RecentChange.objects.exists()


def test_removing_an_address_brings_back_the_owners_that_it_replaced_however_many_came_between(thief, mailoutbox):
    EmailAddress.objects.create(user=Player.objects.get(), email="nelly@example.org", verified=True, primary=True)
    for name in "first", "second":
        thief.post("/accounts/email/", ADDRESS | {"email": f"{name}@example.org"})
        thief.post(next(word for word in mailoutbox[-1].body.split() if "/confirm-email/" in word))
    assert EmailAddress.objects.get().email == "second@example.org"
    undoes(owner(), "email")
    assert EmailAddress.objects.values_list("email", "verified", "primary").get() == ("nelly@example.org", True, True)
