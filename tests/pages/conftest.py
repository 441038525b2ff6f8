from types import SimpleNamespace

import pytest

from tests import site


@pytest.fixture(autouse=True)
def database(db):
    pass


@pytest.fixture
def owner():
    return site.player("Livia")


@pytest.fixture
def as_owner(owner):
    return site.signed_in(owner)


@pytest.fixture
def as_stranger():
    return site.signed_in(site.player("Stranger"))


@pytest.fixture
def arena(owner):
    """Five hours old, with a champion, and one gladiator and one draft of the owner's."""
    gladiator = site.enter(site.draft(owner, name="Dame Fortune"))
    site.play(5)
    gladiator.refresh_from_db()
    return SimpleNamespace(owner=owner, gladiator=gladiator, draft=site.draft(owner, "cannon", name="Secret Plan"))
