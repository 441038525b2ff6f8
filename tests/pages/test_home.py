import pytest

from tests import site

pytestmark = pytest.mark.usefixtures("database")


def test_home_refreshes_only_after_an_hour_and_marks_nothing_read(as_owner, arena):
    assert as_owner.get("/?shown=6", headers=site.HTMX).status_code == 204
    site.play()
    assert "Since you last looked" in as_owner.get("/?shown=6", headers=site.HTMX).text
    arena.owner.refresh_from_db()
    assert arena.owner.seen_battle == 0


def test_the_default_title_and_description_do_not_promise_a_fight_every_hour(db, client):
    head = client.get("/").text.partition("</head>")[0]
    assert "<title>Gladiators fight day and night" in head
    assert "every hour" not in head
