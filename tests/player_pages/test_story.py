import pytest

pytestmark = pytest.mark.usefixtures("database")


def test_the_latest_battles_each_have_a_link(as_owner, arena):
    page = as_owner.get("/story/").text
    assert all(f'href="/battles/{each.battle_id}/"' in page for each in arena.gladiator.appearances.all())
