import email
import os
import re
import socket
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.core.checks import run_checks
from django.core.management import CommandError
from django.db import connection
from django.test import Client
from django.utils import timezone

from arena_site import hosting
from arena_site.hourly.tasks import tick
from arena_site.launcher.management.commands import serve
from tests import site

ROOT = Path(__file__).parents[2]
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
        for name, value in (hosting.address_settings() | hosting.mail_settings()).items():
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
    assert (result.returncode, result.stdout) == (0, "System check identified no issues (0 silenced).\n"), result.stderr


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ({"ARENA_URL": "arena.example.org"}, "ARENA_URL"),
        ({"ARENA_URL": "https://arena.example.org"}, "ARENA_PROXIES"),
        ({"EMAIL_URL": "mail.example.org"}, "smtp+tls://"),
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
        serve._hosts("0.0.0.0", ip_address("0.0.0.0"))


def test_the_hour_clears_away_expired_sessions(db):
    Session.objects.create(session_key="old", expire_date=timezone.now())
    tick()
    assert not Session.objects.exists()
