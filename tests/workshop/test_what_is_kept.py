"""The builder keeps a look, a name and a level as the player gave them."""

import json

import pytest
from django.http import QueryDict

from gladiators.sharing import share_path
from tests import examples, site

pytestmark = pytest.mark.usefixtures("database")


def sent_from(page, **changes):
    return dict(QueryDict(page.context["sheet"].to_query()).lists()) | changes


def look_on(page):
    return page.context["sheet"].look.picks


@pytest.mark.parametrize("action", ["import", "start:blur"])
def test_another_build_brings_its_own_look_unless_one_was_chosen(client, action):
    opened = client.get("/build/")
    chosen = client.post("/build/", sent_from(opened, action="shuffle"))
    replacing = {"action": action, "paste": json.dumps(examples.build_data("cannon"))}
    assert look_on(client.post("/build/", sent_from(opened, **replacing))) != look_on(opened)
    assert look_on(client.post("/build/", sent_from(chosen, **replacing))) == look_on(chosen)


def test_a_share_link_opens_under_its_own_name(client, arena):
    page = client.get(share_path(arena.gladiator.build))
    assert page.context["sheet"].values["name"] == "Dame Fortune"
    assert "Copied from" in page.text


def test_tying_the_levels_can_be_undone_without_javascript(client):
    sent = site.form("juggler", **{"a1-power": "3", "tied": "on"})
    tied = client.post("/build/", sent)
    assert "Every attack now has the first one's levels. Undo" in site.words(tied).partition("Pick a style")[2][:400]
    undo = sent_from(tied, action="undo:0", was_tied="on", replaced=tied.context["replaced"][0].query)
    sheet = client.post("/build/", undo).context["sheet"]
    assert sheet.attacks["1"]["power"] == "3"
    assert not sheet.is_tied
    assert not client.post("/build/", sent | {"was_tied": "on"}).context["replaced"]


def test_two_characters_make_a_name(as_owner, owner):
    as_owner.post("/build/", site.form(action="save", name="炎帝", **{"a0-name": "火球"}))
    assert owner.gladiators.get().build.attacks[0].name == "火球"
    assert "炎帝" in as_owner.post("/clubs/", {"name": "炎帝"}, follow=True).context["club"].name
    assert (
        as_owner.post("/cups/host/", {"name": "炎帝", "kind": "cup", "twist": "open", "hours": "४"}).status_code == 302
    )


def test_the_players_board_finds_a_player_by_their_gladiator(client, arena):
    rows = site.lines_on(client.get("/scoreboard/", {"board": "players", "q": "fortune"}))
    assert [line.owner for line in rows] == [arena.owner]


def test_best_starts_claims_no_draws(client, arena):
    said = site.words(client.get("/scoreboard/", {"board": "opening"}))
    assert "W–L Rating" in said
    assert "wins in their first 40 fights" in said
