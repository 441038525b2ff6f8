import json
import os
from base64 import b64encode
from unittest.mock import patch
from urllib.parse import unquote

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from arena_site import deployment_settings
from arena_site.accounts.models import Player
from arena_site.accounts.providers import signup
from arena_site.accounts.providers.protocol import OpenIDAdapter
from arena_site.player_pages.account_closing import ban, erase
from tests import site
from tests.accounts.providers import TOKEN, configure, through, way_back
from tests.contests.arenas import club
from tests.services.programs import free_port

pytestmark = pytest.mark.usefixtures("db", "providers")
both = pytest.mark.parametrize("provider", ["discord", "oidc"])

NEW_PASSWORD = dict.fromkeys(("password1", "password2"), site.PASSWORD)


def joins(name="Nelly", provider="discord", user="7", onward="", client=None):
    client = client or Client()
    page = through(client, provider, user, onward)
    client.page = client.post(page.redirect_chain[-1][0], {"username": name}, follow=True)
    return client


def signed_in_as(client):
    return Player.objects.filter(pk=client.session.get("_auth_user_id", 0)).values_list("username", flat=True).first()


def links(client, provider, user, password=site.PASSWORD):
    leaving = client.post("/accounts/ways-in/", {"link": provider, "password": password})
    return site.words(client.get(way_back(leaving, user), follow=True) if "Refresh" in leaving else leaving)


@both
def test_a_newcomer_picks_a_name_and_comes_back_and_only_an_id_is_kept(provider):
    def sessions():
        return str([each.get_decoded() for each in Session.objects.all()])

    site.player("Taken")
    client = Client()
    assert through(client, provider, "7").redirect_chain == [("/accounts/signup/name/", 302)]
    while_picking = sessions()
    for name, why in ("taken", "That name is taken"), ("house", "reserved"), ("a b", "letters"):
        assert why in site.words(client.post("/accounts/signup/name/", {"username": name}))
    assert client.post("/accounts/signup/name/", {"username": "Nelly"})["Location"] == "/build/"
    again = Client()
    assert through(again, provider, "7", "/rules/").redirect_chain == [("/rules/", 302)]
    assert signed_in_as(client) == "Nelly"
    assert signed_in_as(again) == "Nelly"

    nelly, link = Player.objects.get(username="Nelly"), SocialAccount.objects.get()
    assert not nelly.has_usable_password()
    assert nelly.email == ""
    assert link.extra_data == {}
    assert link.uid[-1] == "7"
    assert SocialToken.objects.count() == 0
    assert EmailAddress.objects.count() == 0
    assert [word for word in (TOKEN, "eyJ", "token", "@example") if word in while_picking + sessions()] == []
    assert json.loads(again.get("/accounts/data.json").text)["linked_accounts"] == [
        {"provider": provider, "uid": link.uid}
    ]


@both
def test_a_matching_address_joins_no_accounts(provider, providers):
    EmailAddress.objects.create(user=site.player("Ann"), email="ann@example.org", verified=True, primary=True)
    requests.put(f"{providers.issuer}/users/7", json={"email": "ann@example.org", "email_verified": True}, timeout=10)
    client = Client()
    assert "Pick a name" in site.words(through(client, provider, "7"))
    assert signed_in_as(client) is None
    assert SocialAccount.objects.count() == 0


@both
def test_sign_ups_and_invitations_work_as_with_a_password(provider, settings):
    office = club("Ann")
    joins("Early", provider, "1")
    settings.ARENA_SIGNUPS = "invite"
    assert "A private arena" in site.words(joins("Uninvited", provider, "2").page)
    joins("Invited", provider, "3", office.invitation_path)
    browsing = Client()
    browsing.get(office.invitation_path)
    joins("Browsed", provider, "4", client=browsing)
    settings.ARENA_SIGNUPS = "closed"
    assert "not taking new players" in site.words(joins("Late", provider, "5", office.invitation_path).page)
    through(back := Client(), provider, "1")
    assert signed_in_as(back) == "Early"
    assert Player.objects.count() == 4
    assert sorted(office.memberships.values_list("player__username", flat=True)) == ["Ann", "Browsed", "Invited"]


def test_the_daily_limit_is_shared_with_passwords(settings):
    settings.ARENA_SIGNUPS_A_DAY = 2
    Client().post("/accounts/signup/", {"username": "First"} | NEW_PASSWORD)
    joins("Second")
    assert "may make 2 accounts a day" in site.words(joins("Third", user="8").page)
    assert Player.objects.count() == 2
    assert SocialAccount.objects.count() == 1


@both
def test_a_waiting_build_survives_saying_no_and_is_saved_on_arrival(provider):
    client = Client()
    onward = client.get(client.post("/build/", site.form(action="save"))["Location"]).context["redirect_field_value"]
    refused = through(client, provider, None, onward)
    assert "You said no" in site.words(refused)
    assert signed_in_as(client) is None
    assert "Duelist is saved" in site.words(joins(provider=provider, onward=onward, client=client).page)


def test_a_ban_holds_and_an_erased_player_starts_afresh():
    joins()
    ban(Player.objects.get())
    assert "An admin has banned this account" in site.words(through(client := Client(), "discord", "7"))
    assert signed_in_as(client) is None
    erase(Player.objects.get())
    assert SocialAccount.objects.count() == 0
    assert signed_in_as(joins("Again")) == "Again"


def test_going_back_sending_twice_or_waiting_too_long_makes_no_second_account(time_machine):
    first, second, slow = Client(), Client(), Client()
    back = way_back(first.post("/accounts/discord/login/"), "7")
    assert "began in another browser" in site.words(Client().get(back))
    first.get(back)
    through(second, "discord", "7")
    through(slow, "discord", "8")
    for client in first, first, second:
        page = client.post("/accounts/signup/name/", {"username": f"N{id(client)}"}, follow=True)
    assert "has expired" in site.words(page)
    assert "Go on as" in site.words(first.get(back))
    time_machine.move_to(Player.objects.get().date_joined)
    time_machine.shift(3700)
    assert "has expired" in site.words(slow.post("/accounts/signup/name/", {"username": "Slow"}, follow=True))


@pytest.mark.parametrize(
    "broken_at", ["/api/oauth2/token", "/api/users/@me", "discovery", "discovery, on the way back"]
)
def test_a_provider_that_is_down_gets_a_plain_page(providers, settings, broken_at):
    providers.broken_at, client = broken_at, Client()
    back = way_back(client.post(f"/accounts/{'discord' if '/' in broken_at else 'oidc'}/login/"), "7")
    configure(settings, f"http://127.0.0.1:{free_port()}")
    page = client.post("/accounts/oidc/login/") if broken_at == "discovery" else client.get(back)
    assert page.status_code == 502
    assert "did not answer as it should" in site.words(page)
    assert Player.objects.count() == 0


@both
def test_linking_and_unlinking_ask_for_the_password(provider):
    ann, bob = (site.signed_in(site.player(name)) for name in ("Ann", "Bob"))
    assert "Incorrect password" in links(ann, provider, "7", "a guess")
    assert "You can now sign in with" in links(ann, provider, "7")
    assert "linked to another player" in links(bob, provider, "7")
    assert "Unlink that one first" in links(ann, provider, "8")
    through(elsewhere := Client(), provider, "7")
    assert signed_in_as(elsewhere) == "Ann"
    left = []
    for password in "a guess", site.PASSWORD:
        ann.post("/accounts/ways-in/", {"unlink": provider, "password": password})
        left.append(SocialAccount.objects.count())
    assert left == [1, 0]


def test_no_form_can_ask_for_a_link_without_the_password():
    ann = site.signed_in(site.player("Ann"))
    leaving = ann.post("/accounts/discord/login/?process=connect", {"process": "link"})
    assert "not the one that you linked" in site.words(ann.get(way_back(leaving, "7"), follow=True))
    assert SocialAccount.objects.count() == 0


@pytest.mark.parametrize(
    ("path", "form", "has_happened"),
    [
        ("/accounts/delete/", {}, lambda: Player.objects.filter(has_left=True).exists()),
        ("/accounts/email/", {"email": "n@example.org", "action_add": ""}, EmailAddress.objects.exists),
        ("/accounts/password/set/", NEW_PASSWORD, lambda: Player.objects.get(username="Nelly").has_usable_password()),
        ("/accounts/ways-in/", {"unlink": "oidc"}, lambda: SocialAccount.objects.count() < 3),
    ],
    ids=["deleting", "an address", "a password", "unlinking"],
)
def test_with_no_password_it_takes_a_fresh_sign_in_as_oneself(settings, time_machine, path, form, has_happened):
    def tries():
        page = nelly.post(path, form, follow=True)
        assert has_happened() or "needs a fresh sign-in" in site.words(page)
        return has_happened()

    settings.ARENA_SENDS_MAIL = True
    nelly = joins()
    joins("Other", user="8")
    time_machine.move_to(Player.objects.last().date_joined, tick=True)
    assert "needs a fresh sign-in" in links(nelly, "oidc", "7")
    through(nelly, "discord", "7")
    assert "You can now sign in with Office" in links(nelly, "oidc", "7")
    time_machine.shift(7 * 86400 + 1)
    assert not tries()
    assert (through(nelly, "discord", "8") and signed_in_as(nelly)) == "Nelly"
    assert not tries()
    assert "prompt=login&max_age=300" in nelly.post("/accounts/oidc/login/")["Refresh"]
    through(nelly, "oidc", "7")
    assert tries()


def test_a_provider_that_says_its_sign_in_is_old_proves_nothing():
    nelly = joins(provider="oidc")
    with patch("oidc_provider_mock._storage.AuthorizationCode.get_auth_time", return_value=1_000_000):
        assert "did not ask you to sign in afresh" in site.words(through(nelly, "oidc", "7"))
    assert "needs a fresh sign-in" in site.words(nelly.post("/accounts/delete/"))


def test_the_last_way_in_stays_and_a_link_to_a_former_issuer_is_none(settings, providers, time_machine):
    nelly = joins()
    through(nelly, "discord", "7")
    links(nelly, "oidc", "7")
    configure(settings, providers.issuer.replace("127.0.0.1", "localhost"))
    assert "Pick a name" in site.words(through(Client(), "oidc", "7"))
    assert "your last way to sign in" in site.words(
        nelly.post("/accounts/ways-in/", {"unlink": "discord"}, follow=True)
    )
    nelly.post("/accounts/password/set/", NEW_PASSWORD)
    time_machine.move_to(Player.objects.get().changed_at)
    time_machine.shift(7 * 86400 + 1)
    page = nelly.post("/accounts/ways-in/", {"unlink": "discord", "password": site.PASSWORD}, follow=True)
    assert "You no longer sign in with Discord" in site.words(page)


def test_with_no_settings_there_is_no_button_and_no_address(settings, client):
    assert "Continue with Office" in site.words(client.get("/accounts/login/"))
    settings.ARENA_PROVIDERS = settings.SOCIALACCOUNT_PROVIDERS = {}
    assert "Continue with" not in site.words(client.get("/accounts/login/"))
    answers = client.post("/accounts/discord/login/"), client.get("/accounts/oidc/login/callback/")
    assert [each.status_code for each in answers] == [404, 404]


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"ARENA_DISCORD_CLIENT_ID": "1"}, "ARENA_DISCORD_CLIENT_SECRET"),
        ({"ARENA_OIDC_AUTH_METHOD": "jwt"}, "basic, post"),
        ({"ARENA_OIDC_URL": "https://login.example.org"}, "ARENA_OIDC_CLIENT_ID"),
        ({"ARENA_OIDC_CLIENT_ID": "1", "ARENA_OIDC_CLIENT_SECRET": "2"}, "ARENA_OIDC_URL"),
        ({"ARENA_OIDC_CLIENT_ID": "1", "ARENA_OIDC_CLIENT_SECRET": "2", "ARENA_OIDC_URL": "http://a.example"}, "https"),
    ],
)
def test_half_a_provider_stops_the_program(variables, named):
    with patch.dict(os.environ, variables), pytest.raises(ImproperlyConfigured, match=named):
        deployment_settings.provider_settings()


def test_the_second_of_two_clicks_on_the_name_signs_in_too_and_nobody_else():
    through(client := Client(), "discord", "7")
    second, stranger = Client(), Client()
    second.cookies["sessionid"] = client.cookies["sessionid"].value
    for each in client, second, stranger:
        each.post("/accounts/signup/name/", {"username": "Nelly"})
    assert [signed_in_as(each) for each in (client, second, stranger)] == ["Nelly", "Nelly", None]
    assert Player.objects.count() == 1


def test_a_sign_in_that_took_too_long_still_leads_to_the_invitation(time_machine):
    client, invitation = Client(), club("Ann").invitation_path
    back = way_back(client.post("/accounts/discord/login/", {"next": invitation}), "7")
    time_machine.move_to(Player.objects.get().date_joined)
    time_machine.shift(700)
    assert f'href="/accounts/login/?next={invitation}"' in client.get(back).text


@pytest.mark.parametrize("moment", ["before it begins", "after it has looked for the link", "as it stores"])
def test_the_second_click_on_the_name_signs_in_whenever_the_first_finishes(monkeypatch, moment):
    def first_click_finishes():
        SocialAccount.objects.create(user=Player.objects.create(username="Nelly"), provider="discord", uid="7")

    through(client := Client(), "discord", "7")
    with monkeypatch.context() as during:
        if moment == "before it begins":
            first_click_finishes()
        else:
            name = "get_adapter" if moment.startswith("after") else "_create"
            real = getattr(signup, name)
            during.setattr(signup, name, lambda *what: (first_click_finishes(), real(*what))[1])
        page = client.post("/accounts/signup/name/", {"username": "Nelly"}, follow=True)
    assert signed_in_as(client) == "Nelly"
    assert "is taken" not in site.words(page)
    assert "has expired" not in site.words(page)


@pytest.mark.parametrize("length", [178, 179, 191, 255])
def test_a_long_sub_signs_in_as_the_same_player_each_time(length):
    joins(provider="oidc", user="s" * length)
    through(again := Client(), "oidc", "s" * length)
    through(other := Client(), "oidc", "s" * (length - 1) + "t")
    assert signed_in_as(again) == "Nelly"
    assert signed_in_as(other) is None
    assert len(SocialAccount.objects.get().uid) <= 191


@pytest.mark.parametrize("sub", ["8", "", "7\0", None])
def test_a_userinfo_about_anyone_but_the_id_tokens_subject_is_refused(caplog, sub):
    joins(provider="oidc", user="8")
    with patch.object(OpenIDAdapter, "_fetch_user_info", return_value={"sub": sub}):
        page = through(client := Client(), "oidc", "7")
    assert page.status_code == 502
    assert signed_in_as(client) is None
    assert "different subs" in caplog.text


def test_the_log_says_why_a_token_was_invalid(providers, caplog):
    with discovering(providers, issuer="https://login.example.org/{tenantid}"):
        assert through(Client(), "oidc", "7").status_code == 502
    assert "InvalidIssuerError" in caplog.text


def discovering(providers, **changes):
    usual = requests.get(f"{providers.issuer}/.well-known/openid-configuration", timeout=10).json()
    said = {key: value for key, value in (usual | changes).items() if value is not None}
    return patch.object(OpenIDAdapter, "openid_config", said)


@pytest.mark.parametrize(
    ("setting", "listed", "is_basic"),
    [
        ("", None, True),
        ("", ["client_secret_basic"], True),
        ("", ["client_secret_basic", "client_secret_post"], False),
        ("basic", ["client_secret_basic", "client_secret_post"], True),
        ("post", None, False),
    ],
)
def test_how_the_secret_is_sent(settings, providers, monkeypatch, setting, listed, is_basic):
    monkeypatch.setenv("ARENA_OIDC_AUTH_METHOD", setting)
    configure(settings, providers.issuer)
    settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"][0]["secret"] = "a+b/c="
    with (
        discovering(providers, token_endpoint_auth_methods_supported=listed),
        patch.object(requests.Session, "send", autospec=True, side_effect=requests.Session.send) as send,
    ):
        assert "Pick a name" in site.words(through(Client(), "oidc", "7"))
    (sent,) = [call.args[1] for call in send.call_args_list if call.args[1].url.endswith("/token")]
    assert sent.headers.get("Authorization") == (f"Basic {b64encode(b'arena:a%2Bb/c=').decode()}" if is_basic else None)
    assert ("client_secret=" in sent.body) != is_basic


@both
def test_the_return_address_is_the_public_one_whatever_the_host(settings, provider):
    settings.ARENA_URL = "https://arena.example.org"
    leaving = Client().post(f"/accounts/{provider}/login/", headers={"Host": "localhost:6666"})
    assert f"redirect_uri=https://arena.example.org/accounts/{provider}/login/callback/&" in unquote(leaving["Refresh"])


@both
def test_a_sign_in_that_is_only_begun_is_kept_for_a_quarter_of_an_hour(provider):
    def minutes_left():
        return round((Session.objects.get().expire_date - timezone.now()).total_seconds() / 60)

    client = Client()
    back = way_back(client.post(f"/accounts/{provider}/login/"), "7")
    assert minutes_left() == 15
    client.get(back)
    assert minutes_left() == 60
    client.post("/accounts/signup/name/", {"username": "Nelly"})
    assert minutes_left() == 14 * 24 * 60
