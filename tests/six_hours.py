"""Fixtures for tests of pages, in any app."""

from types import SimpleNamespace

import pytest

from arena_site.accounts.models import Player
from gladiators.models import Gladiator
from tests import site
from tests.snapshots import played_once


@played_once
def six_hours():
    owner = site.player("Livia")
    site.enter(site.draft(owner, name="Dame Fortune"))
    site.play(6)
    site.draft(owner, "cannon", name="Secret Plan")


@pytest.fixture
def database(db, request):
    if "arena" in request.fixturenames:  # before any other fixture takes an id
        six_hours()


@pytest.fixture
def owner():
    return Player.objects.filter(username="Livia").first() or site.player("Livia")


@pytest.fixture
def as_owner(owner):
    return site.signed_in(owner)


@pytest.fixture
def as_stranger():
    return site.signed_in(site.player("Stranger"))


@pytest.fixture
def arena(owner):
    """Six hours old, with a champion, and one gladiator and one draft of the owner's."""
    gladiator, draft = Gladiator.objects.filter(owner=owner, name__in=["Dame Fortune", "Secret Plan"]).order_by("pk")
    return SimpleNamespace(owner=owner, gladiator=gladiator, draft=draft)
