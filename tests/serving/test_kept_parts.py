"""The parts of pages that are kept for every signed-in player."""

import re

import pytest
from django.conf import settings
from django.core.cache import caches
from django.db import connection
from django.test import Client, override_settings

from arena_site.accounts.models import Player
from tests import site
from tests.benchmarks.visits import NO_KEPT_PARTS
from tests.contests.arenas import challenge

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def read(arena):
    process = Client(enforce_csrf_checks=True)

    def as_player(player, path, **form):
        jars[player] = process.cookies = jars.get(player) or site.signed_in(player).cookies
        return process.post(path, form) if form else process.get(path)

    jars = {}
    return as_player


def plainly(page):
    return re.sub(r'\s+|value="\w{64}"|data-now="[^"]*"|in \d+:\d\d', "", page.text)


def test_each_gets_the_page_that_would_have_been_drawn_for_them_alone(arena, read, time_machine):
    time_machine.move_to(arena.gladiator.appearances.last().battle.hour.starts_at, tick=False)
    challenge("Bob", "Cat")
    players = [arena.owner, *Player.objects.filter(username__in=["Bob", "Cat"]), Player.objects.create_superuser("Op")]
    for path in [*site.public_pages(arena.gladiator), arena.draft.get_absolute_url(), "/scoreboard/?mine=1"]:
        for player in players:
            shared = read(player, path)
            with override_settings(CACHES=settings.CACHES | NO_KEPT_PARTS):
                alone = site.signed_in(player).get(path)
            if not path.startswith(site.PARTLY_RANDOM):
                assert plainly(shared) == plainly(alone), (path, player)


def test_the_second_reader_costs_few_queries_and_no_kept_part_is_anybodys_own(
    arena, read, django_assert_max_num_queries
):
    stranger, battle = site.player("Stranger"), arena.gladiator.appearances.first().battle
    paths = ["/scoreboard/", "/rules/", "/titles/", "/titles/mars/", "/hall-of-fame/", "/battles/", "/hours/1/"]
    for path in *paths, battle.get_absolute_url(), arena.gladiator.get_absolute_url():
        read(arena.owner, path)
        read(stranger, path)
        with django_assert_max_num_queries(6):
            assert 'class="mine"' not in read(stranger, path).text
    kept = b"".join(caches["template_fragments"]._cache.values())
    assert b"Dame Fortune" in kept
    assert b"csrfmiddlewaretoken" not in kept
    assert b'class="mine"' not in kept


def test_an_owner_sees_their_order_at_once_and_its_form_has_their_token(arena, read):
    address = arena.gladiator.get_absolute_url()
    read(arena.owner, address)
    token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', read(arena.owner, address).text)[-1]
    read(arena.owner, f"{address}orders/", instruction="decline_shots", csrfmiddlewaretoken=token)
    assert all("starts declining" in read(arena.owner, address).text for _ in range(3))
    assert "starts declining" not in read(site.player("Stranger"), address).text


def test_players_can_read_when_nothing_can_be_written(arena, as_owner):
    paths = ["/", "/news/", "/stable/", *site.public_pages(arena.gladiator)]
    on, off = ("PRAGMA query_only = 1", "PRAGMA query_only = 0")
    if connection.vendor == "postgresql":
        on, off = "SAVEPOINT writable; SET TRANSACTION READ ONLY", "ROLLBACK TO writable"
    connection.cursor().execute(on)
    try:
        assert {as_owner.get(path).status_code for path in paths} == {200}
    finally:
        connection.cursor().execute(off)
