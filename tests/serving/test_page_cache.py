import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.test import Client
from django_htmx.middleware import HtmxMiddleware

from arena_site.hourly.models import Arena
from arena_site.hourly.status import ArenaStatus
from arena_site.serving import page_cache
from arena_site.serving.page_cache import PageCacheMiddleware
from combat.models import Hour
from tests import site

pytestmark = pytest.mark.usefixtures("database")


def is_hit(client, path, **options):
    queries = []
    with connection.execute_wrapper(lambda execute, *query: queries.append(query) or execute(*query)):
        response = client.get(path, **options)
    return len(queries) == 1 and not response.templates


class Site:
    """The cache around a view that counts its calls."""

    def __init__(self, rf, view=lambda: HttpResponse("page")):
        self.rf, self.view, self.drawn = rf, view, 0
        self.cache = PageCacheMiddleware(self._draw)
        self.answer = HtmxMiddleware(self.cache)
        Arena.new_edition()

    def _draw(self, request):
        self.drawn += 1
        return self.view()

    def draws(self, path="/", method="get", **options):
        before = self.drawn
        self.answer(getattr(self.rf, method)(path, **options))
        return self.drawn > before


def test_a_second_visit_costs_one_query_and_gets_the_same_page_and_headers(client, arena):
    gladiator, battle = arena.gladiator, arena.gladiator.appearances.first().battle
    for path in "/", "/scoreboard/", "/titles/villanova/", gladiator.get_absolute_url(), battle.get_absolute_url():
        first = client.get(path)
        assert is_hit(client, path)
        second = client.get(path)
        assert second.content == first.content
        assert dict(second.headers) == dict(first.headers)
        assert second["X-Frame-Options"] == "DENY"
        assert second["X-Content-Type-Options"] == "nosniff"


def test_no_page_is_stale_after_an_hour(client, arena):
    paths = [path for path in site.public_pages(arena.gladiator) if not path.startswith(site.PARTLY_RANDOM)]
    for path in paths:
        client.get(path)
    assert client.get("/?shown=6", headers=site.HTMX).status_code == 204
    site.play()
    for path in paths:
        assert client.get(path).text == Client().get(path).text, path
    assert "/hours/7/" in client.get("/?shown=6", headers=site.HTMX).text


def test_a_page_drawn_while_the_hour_ended_is_not_served_again(rf):
    cached = Site(rf, lambda: Arena.new_edition() or HttpResponse("half old"))
    assert cached.draws()
    assert cached.draws()


def test_the_next_hour_and_the_notices_follow_the_clock(client, arena, time_machine):
    due = Hour.objects.last().starts_at + timedelta(hours=1)

    def home_at(**after):
        time_machine.move_to(due + timedelta(**after), tick=False)
        return client.get("/").text

    assert f'data-until="{due.isoformat()}"' in home_at(seconds=-1)
    assert f'data-until="{(due + timedelta(hours=1)).isoformat()}"' in home_at(seconds=0)
    assert "running late" not in home_at(minutes=10)
    assert "running late" in home_at(minutes=10, seconds=1)
    Arena.objects.update(paused=True)
    assert "The arena is paused" in client.get("/").text


def test_players_and_visitors_never_get_each_others_pages(client, arena):
    """One client, since each has a cache of its own."""
    for path in "/", arena.gladiator.get_absolute_url():
        assert "Sign out" not in client.get(path).text
        client.force_login(arena.owner)
        assert "Sign out" in client.get(path).text
        assert "Secret Plan" in client.get(arena.draft.get_absolute_url()).text
        client.cookies.clear()
        assert "Sign out" not in client.get(path).text
        assert client.get(arena.draft.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("cookie", ["sessionid", "messages"])
def test_a_session_or_a_message_goes_round_the_cache(rf, cookie):
    cached, headers = Site(rf), {"Cookie": f"{cookie}=x"}
    assert [cached.draws(headers=headers), cached.draws(), cached.draws(headers=headers)] == [True, True, True]
    assert not cached.draws(headers={"Cookie": "csrftoken=x"})


@pytest.mark.parametrize("path", ["/build/", "/accounts/login/", "/admin/", "/healthz", "/api/v1/", "/exhibitions/x/"])
def test_some_paths_are_never_kept(rf, path):
    cached = Site(rf)
    assert [cached.draws(path), cached.draws(path)] == [True, True]


def test_only_get_is_answered(rf):
    cached = Site(rf)
    assert [cached.draws(method=method) for method in ("post", "head", "get", "post", "head")] == [True] * 5


def with_cookie():
    response = HttpResponse()
    response.set_cookie("csrftoken", "x")
    return response


@pytest.mark.parametrize(
    "view",
    [
        with_cookie,
        lambda: HttpResponse(status=404),
        lambda: HttpResponse(status=429),
        lambda: HttpResponse(headers={"Cache-Control": "private"}),
        lambda: HttpResponse(headers={"Vary": "Cookie, Accept-Language"}),
        lambda: StreamingHttpResponse(["page"]),
    ],
)
def test_some_responses_are_never_kept(rf, view):
    cached = Site(rf, view)
    assert [cached.draws(), cached.draws()] == [True, True]


def test_each_variant_of_a_page_is_kept_apart(rf):
    cached = Site(rf)
    variants = [{}, {"path": "/?page=2"}, {"secure": True}, {"headers": {"Host": "localhost"}}, {"headers": site.HTMX}]
    assert all(cached.draws(**variant) for variant in variants)
    assert not any(cached.draws(**variant) for variant in variants)


def test_pages_are_compressed_only_for_those_who_ask(client, arena):
    for _ in range(2):
        packed = client.get("/", headers={"Accept-Encoding": "gzip, br"})
        assert gzip.decompress(packed.content) == client.get("/").content


def test_memory_is_bounded_and_the_page_unread_longest_goes_first(rf, monkeypatch):
    monkeypatch.setattr(page_cache, "MOST_BYTES", 350_000)
    cached = Site(rf, lambda: HttpResponse(bytes(100_000)))
    for number in range(10):
        cached.draws(f"/?page={number}")
        cached.draws()
    assert cached.cache.store.size <= 350_000
    assert [cached.draws(), cached.draws("/?page=9"), cached.draws("/?page=0")] == [False, False, True]


@pytest.mark.parametrize(("patience", "drawings"), [(60, 1), (0, 4)])
def test_visitors_who_come_together_share_one_drawing_unless_it_is_slow(rf, monkeypatch, patience, drawings):
    everyone, drawn = Barrier(drawings), []

    def view():
        drawn.append(everyone.wait(60))
        time.sleep(0.1)
        return HttpResponse("page")

    monkeypatch.setattr(page_cache, "LONGEST_WAIT_SECONDS", patience)
    # Other threads cannot see this test's transaction.
    monkeypatch.setattr(page_cache, "current_edition", lambda: (1, False))
    monkeypatch.setattr(ArenaStatus, "notices", None)
    cache = Site(rf, view).answer
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda _: cache(rf.get("/")).content, range(4)))
    assert pages == [b"page"] * 4
    assert len(drawn) == drawings


def test_a_page_is_kept_for_a_limited_time(rf, monkeypatch):
    monkeypatch.setattr(page_cache, "LONGEST_SECONDS", 0)
    cached = Site(rf)
    assert [cached.draws(), cached.draws()] == [True, True]


def test_a_flushed_database_empties_the_cache(rf, transactional_db):
    cached = Site(rf)
    cached.draws()
    call_command("flush", interactive=False)
    Arena.new_edition()
    assert cached.draws()
