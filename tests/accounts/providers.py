"""Two providers on loopback: oidc-provider-mock, and a Discord that answers as its documentation says."""

import json
import os
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import requests
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from oidc_provider_mock import run_server_in_thread

from arena_site import deployment_settings

TOKEN = "a-token-that-must-not-be-kept"


class Discord(ThreadingHTTPServer):
    """Its code is the user's id."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Discord)
        self.url, self.broken_at = f"http://127.0.0.1:{self.server_port}", None
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()


class _Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        address = urlsplit(self.path)
        asked, form = dict(parse_qsl(address.query)), dict(parse_qsl(self._body()))
        if address.path == "/oauth2/authorize":
            assert asked["client_id"] == "123"
            assert asked["response_type"] == "code"
            assert asked["scope"] == "identify"
            said = {"error": "access_denied"} if form.get("action") == "deny" else {"code": form["sub"]}
            self._answer(302, {}, Location=f"{asked['redirect_uri']}?{urlencode(said | {'state': asked['state']})}")
        elif (form["grant_type"], form["client_secret"]) == ("authorization_code", "hush"):
            tokens = {"access_token": f"{TOKEN}.{form['code']}", "refresh_token": TOKEN, "token_type": "Bearer"}
            self._answer(200, tokens | {"expires_in": 604800, "scope": "identify"})
        else:
            self._answer(401, {"error": "invalid_client"})

    def do_GET(self):
        user = self.headers["Authorization"].removeprefix(f"Bearer {TOKEN}.")
        about = {"id": user, "username": "nelly", "global_name": "Nelly", "discriminator": "0", "avatar": None}
        self._answer(200, about | {"email": "ann@example.org", "verified": True})

    def _body(self):
        return self.rfile.read(int(self.headers["Content-Length"])).decode()

    def _answer(self, status, body, **headers):
        if self.path == self.server.broken_at:
            status, body = 502, {"message": "502: Bad Gateway", "code": 0}
        self.send_response(status)
        for header in {"Content-Type": "application/json", **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def configure(settings, issuer):
    variables = {"ARENA_OIDC_URL": issuer, "ARENA_OIDC_NAME": "Office", "ARENA_OIDC_CLIENT_ID": "arena"}
    variables |= {"ARENA_OIDC_CLIENT_SECRET": "hush", "ARENA_DISCORD_CLIENT_ID": "123"}
    with patch.dict(os.environ, variables, ARENA_DISCORD_CLIENT_SECRET="hush"):
        for name, value in deployment_settings.provider_settings().items():
            setattr(settings, name, value)


@pytest.fixture
def providers(settings, monkeypatch):
    """Yields the Discord, with the other's `issuer`."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    with ExitStack() as running:
        discord = running.enter_context(Discord())
        running.callback(discord.shutdown)
        discord.issuer = f"http://127.0.0.1:{running.enter_context(run_server_in_thread()).server_port}"
        paths = {
            "authorize_url": "oauth2/authorize",
            "access_token_url": "api/oauth2/token",
            "profile_url": "api/users/@me",
        }
        for name, path in paths.items():
            monkeypatch.setattr(DiscordOAuth2Adapter, name, f"{discord.url}/{path}")
        configure(settings, discord.issuer)
        yield discord


def way_back(leaving, user):
    """The address to which the provider sends a browser that has left by this page. None says no."""
    said = {"sub": user} if user else {"action": "deny"}
    answer = requests.post(leaving["Refresh"].removeprefix("0; url="), said, allow_redirects=False, timeout=10)
    return answer.headers["Location"].removeprefix("http://testserver")


def through(client, provider, user, onward=""):
    return client.get(way_back(client.post(f"/accounts/{provider}/login/", {"next": onward}), user), follow=True)
