"""One web process, and several signed-in players."""

import re

import pytest
from django.db import connection
from django.test import Client, modify_settings

from arena_site.accounts.models import Player
from tests import site
from tests.contests.arenas import challenge

SHARING = "arena_site.pages.shared_pages.SharedPagesMiddleware"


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
            with modify_settings(MIDDLEWARE={"remove": SHARING}):
                alone = site.signed_in(player).get(path)
            if not path.startswith(("/build/", "/exhibitions/")):  # these have something at random
                assert plainly(shared) == plainly(alone), (path, player)


def test_the_second_reader_costs_few_queries(arena, read, django_assert_max_num_queries):
    stranger = site.player("Stranger")
    read(arena.owner, "/scoreboard/"), read(stranger, "/rules/")
    with django_assert_max_num_queries(4):
        assert 'class="mine"' not in read(stranger, "/scoreboard/").text


def test_an_owner_sees_their_order_at_once_and_its_form_has_their_token(arena, read):
    address = arena.gladiator.get_absolute_url()
    read(arena.owner, address)
    token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', read(arena.owner, address).text)[-1]
    read(arena.owner, f"{address}orders/", instruction="decline_shots", csrfmiddlewaretoken=token)
    assert all("Starts declining" in read(arena.owner, address).text for _ in range(3))
    assert "Starts declining" not in read(site.player("Stranger"), address).text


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
