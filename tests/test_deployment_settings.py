import email
import os
import re
import socket
import ssl
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path
from unittest.mock import Mock

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.core.checks import run_checks
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.utils import timezone

from arena_site import deployment_settings, settings_file
from arena_site.accounts.models import Player
from arena_site.launcher import web_server
from arena_site.launcher.tasks import tick
from tests import site

ROOT = Path(__file__).parents[1]
PUBLIC = {"ARENA_URL": "https://arena.example.org", "ARENA_PROXIES": "1"}
ACCOUNT = {"username": "Livia", "email": "livia@example.org", "password1": site.PASSWORD, "password2": site.PASSWORD}


def check(tmp_path, *arguments, **settings):
    environment = os.environ | {"ARENA_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "arena_site.settings"}
    del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
    command = [sys.executable, ROOT / "manage.py", "check", *arguments]
    return subprocess.run(command, env=environment | settings, capture_output=True, text=True)


@pytest.fixture
def configure(settings, monkeypatch):
    def apply(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in (deployment_settings.url_settings() | deployment_settings.mail_settings()).items():
            setattr(settings, name, value)

    return apply


@pytest.fixture
def closed_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def inbox(configure, closed_port):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(email.message_from_bytes(envelope.content).get_payload(decode=True).decode())
            return "250 OK"

        def link(self):
            return re.search(r"http://testserver(\S+)", self[-1]).group(1)

    controller = Controller(received := Inbox(), hostname="127.0.0.1", port=closed_port)
    controller.start()
    configure(EMAIL_URL=f"smtp://127.0.0.1:{closed_port}", ARENA_ALLOWED_HOSTS="testserver")
    yield received
    controller.stop()


def test_check_deploy_is_clean_with_the_documented_settings(tmp_path):
    result = check(tmp_path, "--deploy", "--fail-level", "WARNING", **PUBLIC)
    assert result.returncode == 0, result.stderr
    assert result.stdout == "System check identified no issues (2 silenced).\n", result.stderr


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"ARENA_URL": "arena.example.org"}, "ARENA_URL"),
        ({"ARENA_URL": "https://arena.example.org"}, "ARENA_PROXIES"),
        ({"EMAIL_URL": "mail.example.org"}, "smtp+tls://"),
        ({"ARENA_SIGNUPS": "friends"}, "invite"),
        ({"ARENA_WEBHOOK_HOSTS": "https://discord.com"}, "host names alone"),
    ],
)
def test_a_bad_setting_fails_at_start_with_a_hint(tmp_path, settings, hint):
    result = check(tmp_path, **settings)
    assert result.returncode == 1
    assert hint in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(("version", "too_old"), [((3, 34, 1), True), ((3, 35, 0), False)])
def test_an_old_sqlite_is_refused_at_start_if_it_is_used(monkeypatch, version, too_old):
    monkeypatch.setattr("sqlite3.sqlite_version_info", version)
    found = ["arena.E002"] if too_old and connection.vendor == "sqlite" else []
    assert [each.id for each in run_checks() if each.id.startswith("arena")] == found


def test_behind_a_proxy_plain_http_is_redirected_and_forms_work(db, configure):
    configure(**PUBLIC)
    client = Client(enforce_csrf_checks=True, headers={"Host": "arena.example.org"})
    assert client.get("/rules/").url == "https://arena.example.org/rules/"
    assert client.get("/healthz").status_code != 301
    proxied = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1", "Origin": PUBLIC["ARENA_URL"]}
    token = client.get("/accounts/signup/", headers=proxied).cookies["csrftoken"].value
    response = client.post("/accounts/signup/", ACCOUNT | {"csrfmiddlewaretoken": token}, headers=proxied)
    assert response.cookies["sessionid"]["secure"]
    assert client.get("/rules/", headers=proxied | {"Host": "elsewhere.example"}).status_code == 400


def test_an_address_is_confirmed_and_resets_a_password(db, client, inbox):
    client.post("/accounts/signup/", ACCOUNT)
    assert "livia@example.org" in client.get(inbox.link()).text
    client.post(inbox.link())
    assert EmailAddress.objects.get().verified
    assert "Confirmed" in client.get("/accounts/email/").text

    forgetful = Client()
    assert (
        "Check your mail" in forgetful.post("/accounts/password/reset/", {"email": ACCOUNT["email"]}, follow=True).text
    )
    form = forgetful.get(inbox.link()).url
    forgetful.post(form, {"password1": "a new odd phrase", "password2": "a new odd phrase"})
    assert "has been used" in Client().get(inbox.link(), follow=True).text
    assert forgetful.post("/accounts/login/", {"login": "Livia", "password": "a new odd phrase"}).status_code == 302
    Client().post("/accounts/password/reset/", {"email": "nobody@example.org"})
    assert len(inbox) == 2


def test_an_address_is_optional(db, client, inbox):
    assert client.post("/accounts/signup/", ACCOUNT | {"email": ""}).status_code == 302
    assert inbox == []


def test_a_mail_server_that_is_down_does_not_stop_sign_up(db, client, configure, closed_port):
    configure(EMAIL_URL=f"smtp://127.0.0.1:{closed_port}", ARENA_ALLOWED_HOSTS="testserver")
    assert "could not send mail" in client.post("/accounts/signup/", ACCOUNT, follow=True).text


def test_without_a_mail_server_nothing_offers_mail(db, client):
    assert client.get("/accounts/password/reset/").status_code == 404
    assert "password/reset" not in client.get("/accounts/login/").text


def test_mail_on_an_outside_address_needs_the_public_address(settings):
    settings.ARENA_SENDS_MAIL = True
    with pytest.raises(CommandError, match="Set ARENA_URL"):
        web_server.hosts_to_accept("0.0.0.0", ip_address("0.0.0.0"))


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "192.0.2.7:8000", "[2001:db8::1]:8000", "GameBox", "gamebox.local")),
        *((host, 400) for host in ("stranger.example", "192.0.2.7.stranger.example", "gamebox.stranger.example")),
    ],
)
def test_an_outside_address_answers_to_the_machines_own_names_alone(db, configure, monkeypatch, host, status):
    monkeypatch.setattr("socket.gethostname", lambda: "gamebox")
    monkeypatch.setattr("socket.getfqdn", lambda name: f"{name}.office.example")
    configure(**web_server.hosts_to_accept("0.0.0.0", ip_address("0.0.0.0")))
    assert Client().get("/rules/", headers={"Host": "gamebox.office.example"}).status_code == 200  # now it is cached
    page = Client().get("/rules/", headers={"Host": host})
    assert page.status_code == status
    assert ("ARENA_ALLOWED_HOSTS" in page.text) == (status == 400)


def test_the_hour_clears_away_expired_sessions(db):
    Session.objects.create(session_key="old", expire_date=timezone.now())
    tick()
    assert not Session.objects.exists()


def confirmed(client, inbox):
    client.post("/accounts/signup/", ACCOUNT)
    client.post(inbox.link())


def test_a_confirmation_link_opened_again_says_that_it_has_done_its_work(db, client, inbox):
    confirmed(client, inbox)
    for again in client.get, client.post:
        assert "confirmed already" in again(inbox.link(), follow=True).text
    assert "too old or cut short" in client.post(inbox.link()[:-5] + "/", follow=True).text


def test_an_address_needs_the_password_and_resets_nothing_until_it_is_confirmed(db, inbox):
    session, add = site.signed_in(site.player("Livia")), {"email": "thief@example.org", "action_add": ""}
    for password in "", "guess":
        assert session.post("/accounts/email/", add | {"password": password}).status_code == 200
    assert not EmailAddress.objects.exists()
    session.post("/accounts/email/", add | {"password": site.PASSWORD})
    Client().post("/accounts/password/reset/", {"email": add["email"]})
    assert ["confirm-email" in mail for mail in inbox] == [True]


def test_an_unconfirmed_address_does_not_block_its_real_owner(db, client, inbox):
    EmailAddress.objects.create(user=site.player("Squatter"), email=ACCOUNT["email"], primary=True)
    confirmed(client, inbox)
    assert EmailAddress.objects.get(verified=True).user.username == "Livia"
    Client().post("/accounts/password/reset/", {"email": ACCOUNT["email"]})
    assert len(inbox) == 2
    assert "Livia" in inbox[-1]


def test_a_reset_lifts_the_lock(db, client, inbox):
    confirmed(client, inbox)
    forgetful = Client()
    for _ in range(6):
        locked = forgetful.post("/accounts/login/", {"login": "livia", "password": "guess"})
    assert "Too many failed" in locked.text
    forgetful.post("/accounts/password/reset/", {"email": ACCOUNT["email"]})
    forgetful.post(forgetful.get(inbox.link()).url, {"password1": "a new odd phrase", "password2": "a new odd phrase"})
    assert forgetful.post("/accounts/login/", {"login": "livia", "password": "a new odd phrase"}).status_code == 302


@pytest.mark.parametrize("public", ["", "http://testserver:8080"])
def test_no_port_from_the_host_header_reaches_a_mail(db, client, inbox, configure, public):
    confirmed(client, inbox)
    configure(ARENA_URL=public)
    Client().post("/accounts/password/reset/", {"email": ACCOUNT["email"]}, headers={"Host": "testserver:6666"})
    assert ":6666" not in inbox[-1]
    assert f"{public or 'http://testserver'}/accounts/" in inbox[-1]


def test_a_page_says_whether_mail_went_and_never_both(db, client, inbox, monkeypatch):
    def send_again():
        return client.post("/accounts/email/", {"email": ACCOUNT["email"], "action_send": ""}, follow=True).text

    with monkeypatch.context() as down:
        down.setattr("django.core.mail.EmailMessage.send", Mock(side_effect=ConnectionRefusedError))
        for page in client.post("/accounts/signup/", ACCOUNT, follow=True).text, send_again():
            assert "could not send" in page
            assert "email sent" not in page
        EmailAddress.objects.update(verified=True)
        page = Client().post("/accounts/password/reset/", {"email": ACCOUNT["email"]}, follow=True).text
        assert "could not send" in page
        assert "on its way" not in page
        EmailAddress.objects.update(verified=False)
    assert "email sent" in send_again()
    page = send_again()
    assert "in the last 3 minutes" in page
    assert "email sent" not in page
    assert len(inbox) == 1


@pytest.mark.parametrize(
    ("variables", "sent"),
    [
        ({}, ""),
        ({"ARENA_HSTS_SUBDOMAINS": "true"}, "; includeSubDomains"),
        ({"ARENA_HSTS_PRELOAD": "true"}, "; includeSubDomains; preload"),
        ({"ARENA_HSTS_SUBDOMAINS": "false"}, ""),
    ],
)
def test_hsts_says_no_more_than_the_operator_asked(db, configure, variables, sent):
    configure(**PUBLIC, **variables)
    page = Client().get("/rules/", headers={"Host": "arena.example.org", "X-Forwarded-Proto": "https"})
    assert page["Strict-Transport-Security"] == f"max-age=31536000{sent}"


def test_the_program_knows_and_compose_passes_on_every_setting_in_the_manual():
    named = set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.M))
    passed = set(re.findall(r"^ +([A-Z_]+):", (ROOT / "deploy/compose.yaml").read_text(), re.M))
    assert named == set(settings_file.NAMES)
    assert named - passed == {"ARENA_DATA_DIR", "ARENA_ENV_FILE"}  # the image sets one, and has no use for the other


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH while not requiring TLS")
def test_mail_with_a_password_and_a_reset_link_behind_an_https_proxy(
    db, configure, closed_port, scheme, tmp_path, monkeypatch
):
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            is_encrypted = server.transport.get_extra_info("ssl_object") is not None
            self.append((is_encrypted, email.message_from_bytes(envelope.content).get_payload(decode=True).decode()))
            return "250 OK"

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"arena@example.org", b"p@ss/word"), handled=False)

    def ask_for_a_link(password):
        configure(EMAIL_URL=f"{scheme}://arena%40example.org:{password}@127.0.0.1:{closed_port}", **PUBLIC)
        return Client(headers=proxied).post("/accounts/password/reset/", {"email": ACCOUNT["email"]}, follow=True)

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    security = {"smtp+tls": {"tls_context": context, "require_starttls": True}, "smtp+ssl": {"ssl_context": context}}
    sign_in = {"authenticator": authenticator, "auth_required": True, "auth_require_tls": False}
    server = Controller(inbox := Inbox(), "127.0.0.1", closed_port, **sign_in, **security.get(scheme, {}))
    EmailAddress.objects.create(user=site.player("Livia"), email=ACCOUNT["email"], primary=True, verified=True)
    proxied = {"Host": "arena.example.org", "X-Forwarded-Proto": "https"}
    server.start()
    try:
        assert "could not send mail" in ask_for_a_link("wrong").text
        ask_for_a_link("p%40ss%2Fword")
    finally:
        server.stop()
    ((is_encrypted, mail),) = inbox
    assert is_encrypted == (scheme != "smtp")
    link, forgetful = re.search(r"https://arena.example.org(/accounts/\S+)", mail)[1], Client(headers=proxied)
    forgetful.post(forgetful.get(link).url, {"password1": "a new odd phrase", "password2": "a new odd phrase"})
    assert Player.objects.get().check_password("a new odd phrase")


@pytest.mark.parametrize("unit", ["arena.service", "arena@.service"])
def test_the_units_give_libpq_an_empty_home_and_not_a_forbidden_one(unit):
    assert "ProtectHome=tmpfs" in (ROOT / "deploy" / unit).read_text().splitlines()
