"""A second click, an expired session, an old page and a link with something stuck to it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils.encoding import iri_to_uri

from arena_site.accounts.models import Player
from combat.rules.exhibition import Exhibition
from gladiators.rules.links import share_token
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


SIGN_IN = {"login": "Livia", "password": site.PASSWORD}


@pytest.mark.parametrize(("password", "age"), [("another odd phrase", 0), (site.PASSWORD, 3)])
def test_a_taken_name_signs_in_only_the_form_that_has_just_made_it(client, owner, password, age):
    Player.objects.update(date_joined=owner.date_joined - timedelta(minutes=age))
    page = client.post("/accounts/signup/", {"username": "Livia", "password1": password, "password2": password})
    assert "That name is taken" in page.text
    assert client.get("/stable/").status_code == 302


def test_a_second_click_on_sign_in_is_no_stale_ticket(owner):
    client = site.signed_in(owner, enforce_csrf_checks=True)
    assert client.post("/accounts/login/?next=/stable/", SIGN_IN).url == "/stable/"


@pytest.mark.parametrize("button", ["delete/", "orders/", "orders/enter/cancel/"])
def test_a_button_of_a_deleted_draft_leads_to_the_stable(as_owner, owner, button):
    address = site.draft(owner).get_absolute_url()
    as_owner.post(f"{address}delete/")
    page = as_owner.post(address + button, {"instruction": "enter"}, follow=True)
    assert page.request["PATH_INFO"] == "/stable/"
    assert "That draft has been deleted." in page.text


@pytest.mark.parametrize("button", ["delete/", "orders/", "orders/enter/cancel/", "report/"])
@pytest.mark.parametrize("referrer", ["http://testserver/stable/?before=9", "https://elsewhere.example/stable/"])
def test_signing_in_again_leads_back_to_the_page_and_says_that_nothing_was_done(client, arena, button, referrer):
    address = arena.gladiator.get_absolute_url()
    onward = client.post(address + button, headers={"Referer": referrer}).url
    assert "that did nothing" in client.get(onward).text
    page = client.post(onward, SIGN_IN, follow=True)
    unknown = address + "report/" * (button == "report/")
    assert page.redirect_chain[-1][0] == ("/stable/?before=9" if "testserver" in referrer else unknown)


def test_no_address_answers_with_an_empty_405(as_owner):
    for path in "/build/odds/", "/build/steps/", "/build/total/", "/build/exhibition/":
        assert as_owner.get(path).url == "/build/"
    assert as_owner.get("/accounts/delete/").url == "/accounts/"
    refusal = as_owner.post("/rules/")
    assert refusal.status_code == 405
    assert refusal["Allow"] == "GET, HEAD"
    assert "takes only GET" in refusal.text


def test_an_expired_session_gets_a_line_in_the_side_panel_and_not_a_page(client):
    text = client.post("/build/steps/", site.form(), headers=site.HTMX, follow=True).text
    assert "Sign in to see this." in text
    assert "<html" not in text


@pytest.mark.parametrize("tail", [".", ")", ").", ",", "!", "”", ">", "\u200b"])
def test_our_links_open_with_punctuation_stuck_to_them(arena, tail):
    build = examples.build("cannon")
    links = [
        f"/build/?share={share_token(build)}",
        f"/exhibitions/{Exhibition((build, build), 1, bout=False).token()}/",
    ]
    links += [arena.gladiator.get_absolute_url(), "/scoreboard/?board=mars", "/players/Livia"]
    for link in links:
        page, clean = (Client().get(address, follow=True) for address in (link + iri_to_uri(tail), link))
        assert page.context["title"] == clean.context["title"], link


def test_mending_a_link_never_leads_to_another_site(client):
    assert client.get("/x", PATH_INFO="//elsewhere.example/.").url == "/%2Felsewhere.example/"
