"""Until the night, nobody else can tell a plan or a pick, or whether there is one."""

import re
from io import StringIO

import pytest
from django.contrib import admin
from django.core.cache import caches
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver, reverse

from arena_site.accounts.models import Player
from arena_site.fight_night import services
from arena_site.fight_night.models import Pick
from arena_site.hourly.models import Arena, SealedPlan
from arena_site.news.inbox import timeline
from arena_site.news.models import Item
from combat.rules.plans import Choice
from gladiators.rules.build import AttackType
from tests import site
from tests.contests.arenas import as_, club, player
from tests.serving.test_strangers import routes

_CHANGEABLE = re.compile(r'\s+|token"(?: value=|: )"[\w-]+"|\d\d:\d\d:\d\d[.\d]*')
_RANDOM = ("/build/", "/learn/", "/healthz", "/duels/", "/cups/host")


def every_address(eve):
    ids = {1, eve["Bea"].pk, eve["Bea"].owner_id}
    for route, _ in routes(get_resolver().url_patterns):
        if not route.startswith(("admin/", "^", "favicon", "api/v1/docs", "api/v1/openapi")):
            route = route.replace("<str:name>", "dee")
            route = re.sub(r"titles/<.*?>", "titles/bronson", route)
            yield from (f"/{re.sub('<.*?>', str(pk), route)}" for pk in ids)


def admin_addresses():
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        yield from (listing, f"{listing}?%2B__isnull=False", f"{listing}?sealedplan__isnull=False")
        yield from (f"{listing}{pk}/change/" for pk in model.objects.order_by("pk").values_list("pk", flat=True)[:6])


def all_that_is_told(client, addresses):
    for cache in caches.all():
        cache.clear()
    told = {}
    for address in addresses:
        page = client.get(address)
        assert page.status_code < 500, address
        told[address] = page.status_code, _CHANGEABLE.sub("", page.content.decode(errors="backslashreplace"))
    return told


def seal_and_pick(eve):
    services.seal_plan(player("dee"), eve["Bea"], Choice(AttackType.PSI, AttackType.ENERGY), 0)
    services.make_pick(player("dee"), "villanova", eve["Vic"].pk, eve["Vera"].pk, 0)
    assert SealedPlan.objects.exists()
    assert Pick.objects.exists()


@pytest.mark.parametrize(
    "who", ["visitor", *(pytest.param(each, marks=pytest.mark.slow) for each in ("rival", "operator"))]
)
def test_every_route_and_poster_answers_the_same_before_and_after(eve, who, monkeypatch):
    monkeypatch.setattr("arena_site.common.throttle.RateLimit.take", lambda *_, **__: None)
    eve.with_real_builds()
    club("bob", "dee")
    addresses = sorted({each for each in every_address(eve) if not each.startswith(_RANDOM)})
    client = Client() if who == "visitor" else as_("bob")
    if who == "operator":
        client = site.signed_in(Player.objects.create_superuser("Boss"))
        addresses += admin_addresses()
    client.get("/")  # It marks the news as read.
    before = all_that_is_told(client, addresses)
    assert {"/fight-night/", "/fight-night/card.png", "/api/v1/titles/bronson", "/accounts/data.json"} <= set(before)
    seal_and_pick(eve)
    after = all_that_is_told(client, addresses)
    assert [address for address in addresses if before[address] != after[address]] == []


def test_so_do_the_export_and_all_news_from_which_pushes_hooks_and_feeds_are_written(eve):
    def told():
        eve.close_again()
        call_command("export_history", contests=True, stdout=(export := StringIO()))
        return export.getvalue(), [each.say() for each in timeline(list(Item.objects.order_by("-pk").to_tell()))]

    eve.with_real_builds()
    club("bob", "dee")
    before, edition = told(), Arena.objects.get().edition
    seal_and_pick(eve)
    assert Arena.objects.get().edition == edition
    assert told() == before
