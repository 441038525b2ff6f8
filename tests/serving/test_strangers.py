import json
import re
from urllib.parse import quote

import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import get_resolver

from arena_site.accounts.models import Player
from arena_site.common.throttle import client_ip
from arena_site.hourly.audit import differences
from arena_site.hourly.models import Arena, Order
from arena_site.hourly.status import ArenaStatus
from gladiators.models import Gladiator, NameReport, Stage
from tests import site

pytestmark = pytest.mark.usefixtures("database")


INLINE_CODE = r'<script(?! src| type="module" src| id="script" type="application/json")|<style|\sstyle="|\son\w+="'
MARKUP = "=\"'><script>alert(1)</script>"
JUNK = ["", "0", "-1", "1.5", "9" * 30, "9" * 15, "x", "\0", "٣", "²", "\udcff", "<b>", "%", "a" * 3000, "//[", "\r\n"]


def everything_stored():
    players = Player.objects.values("username", "password", "is_active")
    return [
        list(rows.order_by("pk"))
        for rows in (Gladiator.objects.values(), Order.objects.values(), NameReport.objects.values(), players)
    ]


def changes(draft, gladiator, waiting):
    """Each with whether it is the owner's alone."""
    passwords = {"oldpassword": site.PASSWORD, "password1": "another odd phrase", "password2": "another odd phrase"}
    return {
        "edit": ("/build/", site.form(action="save", draft=draft.pk), True),
        "delete": (f"/gladiators/{draft.pk}/delete/", {}, True),
        "enter": (f"/gladiators/{draft.pk}/orders/", {"instruction": "enter"}, True),
        "withdraw": (f"/gladiators/{gladiator.pk}/orders/", {"instruction": "withdraw"}, True),
        "decline": (f"/gladiators/{gladiator.pk}/orders/", {"instruction": "decline_shots"}, True),
        "cancel": (f"/gladiators/{waiting.pk}/orders/enter/cancel/", {}, True),
        "create": ("/build/", site.form(action="save"), False),
        "report": (f"/gladiators/{gladiator.pk}/report/", {"note": "rude"}, False),
        "password": ("/accounts/password/change/", passwords, False),
        "leave": ("/accounts/delete/", {"password": site.PASSWORD}, False),
    }


@pytest.mark.parametrize(
    "name", ["edit", "delete", "enter", "withdraw", "decline", "cancel", "create", "report", "password", "leave"]
)
def test_each_change_as_visitor_stranger_and_owner(client, as_stranger, as_owner, arena, name):
    path, data, owners_alone = changes(arena.draft, arena.gladiator, site.enter(site.draft(arena.owner)))[name]
    before = everything_stored()
    assert client.post(path, data).url.startswith("/accounts/")
    assert site.signed_in(arena.owner, enforce_csrf_checks=True).post(path, data).status_code == 403
    as_owner.get(path, data)
    assert everything_stored() == before

    own_rows = Gladiator.objects.filter(owner=arena.owner).values()
    own_before = list(own_rows.all())
    assert as_stranger.post(path, data).status_code == (404 if owners_alone else 302)
    assert (everything_stored() == before) is owners_alone
    assert list(own_rows.all()) == own_before

    before = everything_stored()
    assert as_owner.post(path, data).status_code == 302
    assert everything_stored() != before


def routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def test_only_the_read_only_api_unsubscribing_and_choosing_a_language_are_free_of_csrf_checks():
    exempt = [route for route, view in routes(get_resolver().url_patterns) if getattr(view, "csrf_exempt", False)]
    assert all(route.startswith(("api/v1/", "news/unsubscribe/", "language/")) for route in exempt)
    for path in "/accounts/signup/", "/accounts/login/", "/accounts/logout/":
        assert Client(enforce_csrf_checks=True).post(path).status_code == 403


@pytest.mark.parametrize("locked", [False, True])
def test_a_draft_is_invisible_to_everyone_else(client, as_stranger, arena, locked):
    pk = (site.enter(arena.draft) if locked else arena.draft).pk
    paths = [f"/gladiators/{pk}/{tail}" for tail in ("", "build.json", "portrait.svg", "scouting/")]
    paths += [f"/build/?copy={pk}", f"/exhibitions/?first={pk}", f"/exhibitions/?second={pk}"]
    assert {someone.get(path).status_code for path in paths for someone in (client, as_stranger)} == {404}
    assert as_stranger.get(f"/build/{pk}/").status_code == 404
    assert not any("Secret Plan" in as_stranger.get(path).text for path in site.public_pages(arena.gladiator))


def test_markup_in_names_stays_text_and_no_page_has_inline_code(as_owner, owner):
    as_owner.post("/build/", site.form(action="save", name=MARKUP, motto=MARKUP, **{"a0-name": MARKUP}))
    gladiator = site.enter(Gladiator.objects.get())
    site.play(2)
    for path in [
        *site.public_pages(gladiator),
        "/stable/",
        f"/build/?copy={gladiator.pk}",
        f"/scoreboard/?q={quote(MARKUP)}",
    ]:
        page = as_owner.get(path)
        assert not re.search(INLINE_CODE, page.text), path
        assert "script-src 'self';" in page["Content-Security-Policy"]
        assert page["Cache-Control"] == "private, no-store"
    address, battle = gladiator.get_absolute_url(), gladiator.appearances.first().battle.get_absolute_url()
    assert "script" not in as_owner.get(f"{address}portrait.svg").text
    assert json.loads(as_owner.get(f"{address}build.json").content)["name"] == MARKUP
    log = as_owner.get(f"{battle}log.txt")
    assert log["Content-Type"] == "text/plain; charset=utf-8"
    assert log["X-Content-Type-Options"] == "nosniff"
    assert MARKUP in log.text
    assert "\n=" not in log.text


@pytest.mark.slow
def test_junk_in_ids_and_query_strings_is_never_a_server_error(client, as_owner, arena, monkeypatch):
    monkeypatch.setattr("arena_site.common.throttle.RateLimit.take", lambda *args: None)
    queries = {
        "/": "shown battle",
        "/build/": "copy share start",
        "/battles/": "kind before after",
        "/scoreboard/": "board sort page q mine",
        "/titles/villanova/": "before after",
        "/exhibitions/": "first second q",
        "/accounts/login/": "next",
        "/api/v1/battles": "cursor limit kind",
        "/stable/": "before",
        arena.gladiator.get_absolute_url(): "result kind opponent rivals before",
    }
    junk = [quote(value, safe="", errors="surrogateescape") for value in JUNK]
    paths = [f"{path}?{name}={value}" for path, names in queries.items() for name in names.split() for value in junk]
    shapes = {
        route
        for route, _ in routes(get_resolver().url_patterns)
        if "<" in route and not route.startswith(("admin", "accounts"))
    }
    paths += ["/" + re.sub("<.*?>", lambda _, value=value: value, shape) for shape in shapes for value in junk]
    assert {as_owner.get(path).status_code for path in paths} <= {200, 301, 302, 400, 404, 405}


@pytest.mark.parametrize("field", ["draft", "copied_from", "token", "attack", "action", "rival", "name", "a0-class"])
def test_junk_in_the_builders_fields_is_never_a_server_error(as_owner, field):
    for value in [each for each in JUNK if each != "\udcff"]:
        for path in "/build/", "/build/odds/":
            assert as_owner.post(path, site.form(**{"action": "save", field: value})).status_code < 500


def test_an_oversized_request_is_refused_unread(client):
    assert client.post("/build/", {"paste": "x" * 1_100_000}).status_code == 413


def test_a_forged_forwarding_header_does_not_lift_the_limits(client):
    answers = [client.post("/accounts/signup/", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(101)]
    assert [answer.status_code for answer in answers] == [200] * 100 + [429]
    assert "Too many tries" in answers[-1].text


def test_guessing_one_players_password_is_stopped(client, owner):
    for _ in range(5):
        client.post("/accounts/login/", {"login": "Livia", "password": "guess"})
    assert "Too many failed" in client.post("/accounts/login/", {"login": "LIVIA", "password": site.PASSWORD}).text


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 192.0.2.1, 198.51.100.1", "192.0.2.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "junk", "127.0.0.1"),
        (1, "2001:db8::1:2:3:4", "2001:db8::"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, header, address):
    settings.ARENA_PROXIES = proxies
    assert client_ip(rf.get("/", headers={"X-Forwarded-For": header})) == address


def test_a_player_can_take_their_data_and_leave_with_history_whole(as_owner, client, arena):
    data = json.loads(as_owner.get("/accounts/data.json").content)
    assert [each["build"] for each in data["gladiators"]] == [
        arena.gladiator.build.to_data(),
        arena.draft.build.to_data(),
    ]
    assert len(data["battles"]) == arena.gladiator.appearances.count()
    site.enter(site.draft(arena.owner))
    assert as_owner.post("/accounts/delete/", {"password": "wrong"}).status_code == 200
    as_owner.post("/accounts/delete/", {"password": site.PASSWORD})

    assert client.get("/players/Livia/").status_code == 404
    for path in arena.gladiator.get_absolute_url(), "/scoreboard/?board=players", "/api/v1/scoreboards/players":
        assert "Livia" not in client.get(path).text
    site.play()
    assert list(Gladiator.objects.filter(owner=arena.owner).values_list("stage", "record__withdrawn_in")) == [
        (Stage.ENTERED, 7)
    ]
    assert "Former Player" in client.get(arena.gladiator.get_absolute_url()).text
    assert list(differences()) == []
    assert site.player("Livia").pk != arena.owner.pk


def test_health_and_the_late_notice(client, arena, time_machine, monkeypatch):
    assert client.get("/healthz").json()["status"] == "ok"
    time_machine.move_to(ArenaStatus().last_hour.starts_at.timestamp() + 3600 + 601)
    assert client.get("/healthz").status_code == 503
    assert "running late" in client.get("/").text
    Arena.objects.update(paused=True)
    assert client.get("/healthz").status_code == 200
    assert client.get("/healthz").json()["status"] == "paused"

    def unreachable(self):
        raise OperationalError

    monkeypatch.setattr(ArenaStatus, "last_hour", property(unreachable))
    assert client.get("/healthz").status_code == 503
    client.raise_request_exception = False
    assert "Down for the count" in client.get("/build/").text


def test_private_pages_ask_not_to_be_indexed(client, as_owner, arena):
    private = ["/accounts/login/", "/clubs/join/abc/", "/duels/abcdefghijkl/", "/cups/abcdefghijkl/", "/build/?share=x"]
    assert {client.get(path).get("X-Robots-Tag") for path in private} == {"noindex"}
    assert as_owner.get(arena.draft.get_absolute_url())["X-Robots-Tag"] == "noindex"
    assert {client.get(path).get("X-Robots-Tag") for path in ("/", "/cups/", "/scoreboard/")} == {None}
    assert "Disallow: /accounts/\n" in client.get("/robots.txt").text
