import pytest

from arena_site.hourly.models import Standing
from arena_site.hourly.views import scoreboard
from combat.models import Record
from tests import site

pytestmark = pytest.mark.usefixtures("database")


@pytest.mark.parametrize("sort", ["rank", "wins", "movement", "name"])
def test_every_sort_shows_each_gladiator_once_at_one_rank(client, arena, monkeypatch, sort):
    monkeypatch.setattr(scoreboard, "PAGE_SIZE", 7)
    pages = client.get("/scoreboard/").context["pages"]
    rows = [
        row
        for page in range(1, pages + 1)
        for row in site.lines_on(client.get(f"/scoreboard/?sort={sort}&page={page}"))
    ]
    ranked = sorted(Record.objects.in_arena(), key=lambda record: (-record.career.rating, record.entry))
    assert sorted((row.place, row.gladiator_id) for row in rows) == list(enumerate((each.pk for each in ranked), 1))
    keys = [
        {"rank": row.place, "wins": -row.wins, "movement": -(row.movement or 0), "name": row.folded_name}[sort]
        for row in rows
    ]
    assert keys == sorted(keys)
    found = site.lines_on(client.get(f"/scoreboard/?sort={sort}&q=e"))
    assert found == [row for row in rows if "e" in row.folded_name][:7]
    assert client.get(f"/scoreboard/?page={pages + 1}").status_code == 404


@pytest.mark.parametrize("query", ["q=DAME+fortune", "mine=1"])
def test_search_and_mine_keep_the_true_rank(as_owner, arena, query):
    (row,) = site.lines_on(as_owner.get(f"/scoreboard/?{query}"))
    assert row == Standing.objects.get(board="overall", gladiator=arena.gladiator)


def test_past_months_keep_their_winner(client, time_machine):
    time_machine.move_to("2027-02-01 01:30Z")
    site.play(4)
    (winner,) = client.get("/scoreboard/?board=month").context["winners"]
    assert winner.first_day.isoformat() == "2027-01-01"
    assert winner.wins > 0
