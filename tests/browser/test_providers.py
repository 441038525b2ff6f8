"""Signing in through oidc-provider-mock, under the site's real content security policy."""

import pytest
from playwright.sync_api import expect

from arena_site.accounts.models import Player
from tests import site
from tests.accounts.providers import through
from tests.accounts.test_providers import NEW_PASSWORD, joins
from tests.browser.test_every_page import PHONE as LOOKS
from tests.browser.test_every_page import faults_of
from tests.browser.test_mishaps import PHONE, button
from tests.contests.arenas import club


@pytest.fixture
def page(tab, providers):
    page = tab(expecting_errors=True, **PHONE)
    page.route(lambda url: not url.startswith(("http://localhost", "http://127.0.0.1")), lambda route: route.abort())
    return page


def press(page, name):
    page.wait_for_timeout(500)  # or the tap could be taken for the second of two
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.tap()


def at_the_provider(page, user):
    page.get_by_placeholder("sub").fill(user)
    button(page, "Authorize").click()


@pytest.mark.parametrize("sign_ups", ["open", "invite", "closed"])
def test_a_newcomer_with_a_build_under_each_kind_of_sign_ups(page, settings, sign_ups):
    settings.ARENA_SIGNUPS, office = sign_ups, club("Ann")
    page.goto("/accounts/login/")
    press(page, "Continue with Office")
    at_the_provider(page, "nelly")
    expect(page.locator("h1")).to_have_text("Pick a name" if sign_ups == "open" else "A private arena")
    if sign_ups == "closed":
        assert Player.objects.count() == 1
        return

    page.goto(office.invitation_path)
    page.goto("/build/")
    page.get_by_label("Gladiator name").fill("Waiting Warrior")
    press(page, "Sign up to save")
    press(page, "Continue with Office")
    button(page, "Deny").click()
    expect(page.locator("main")).to_contain_text("You said no at Office")
    assert list(faults_of(page, LOOKS)) == []
    press(page, "Back to signing in")
    press(page, "Continue with Office")
    at_the_provider(page, "nelly")
    page.get_by_label("Name", exact=True).fill("Nelly")
    page.wait_for_timeout(500)
    button(page, "Sign up").dblclick()
    expect(page.locator("main")).to_contain_text("Waiting Warrior is saved")
    assert office.memberships.filter(player__username="Nelly").exists() == (sign_ups == "invite")


def test_a_player_links_signs_in_where_sign_ups_are_closed_and_with_no_password_deletes_the_account(page, settings):
    settings.ARENA_SIGNUPS, ann = "closed", site.player("Ann")
    page.goto("/accounts/ways-in/")
    page.get_by_label("Name", exact=True).fill("Ann")
    page.get_by_label("Password").fill(site.PASSWORD)
    page.keyboard.press("Enter")
    page.locator("#oidc_password").fill(site.PASSWORD)
    press(page, "Link Office")
    at_the_provider(page, "ann")
    expect(page.locator("main")).to_contain_text("You can now sign in with Office.")
    assert list(faults_of(page, LOOKS)) == []

    ann.set_unusable_password()
    ann.save()
    page.goto("/accounts/")
    press(page, "Continue with Office")
    at_the_provider(page, "ann")
    expect(button(page, "Delete my account")).to_have_count(0)
    press(page, "Continue with Office")
    at_the_provider(page, "ann")
    press(page, "Delete my account")
    expect(page.locator("main")).to_contain_text("Your account is deleted.")


def test_a_password_added_on_a_weak_proof_is_shown_and_is_removed_in_two_taps(tab, providers):
    through(thief := joins(), "discord", "7")
    thief.post("/accounts/password/set/", NEW_PASSWORD)
    page = tab(Player.objects.get(), **PHONE)
    page.goto("/")
    expect(page.locator("#recent-changes")).to_contain_text("A password was added to your account")
    assert list(faults_of(page, LOOKS)) == []
    page.goto("/stable/")
    press(page, "undo it")
    expect(button(page, "Remove it")).to_be_visible()
    assert list(faults_of(page, LOOKS)) == []
    page.reload()
    press(page, "Remove it")
    expect(page.locator("main")).to_contain_text("That is undone")
    assert not Player.objects.get().has_usable_password()
