"""Looks, tied attacks, copies, pins and the grid of drafts."""

import re

import pytest

from arena_site.workshop import opponent_queries
from gladiators.models import Gladiator
from gladiators.rules.figure import figure_svg
from gladiators.rules.looks import Look
from tests import site
from tests.contests import arenas as contests
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.usefixtures("database")


LOOK = Look(10, 20, 30, 1, 1, 1, 1, 1, 1, 1, 1)
DRESSED = {f"look-{part}": pick for part, pick in LOOK.picks.items()}


def odds(client, **changes):
    return client.post("/build/odds/", site.form(**changes), headers=site.HTMX).context["odds"]


def save(client, **changes):
    client.post("/build/", site.form(action="save", **changes))
    return Gladiator.objects.latest("pk")


def test_a_look_is_saved_changed_copied_and_fought_in(as_owner):
    draft = save(as_owner, **DRESSED)
    assert draft.build.look == LOOK
    assert as_owner.get(f"/build/?copy={draft.pk}").context["sheet"].look == LOOK
    fight = as_owner.post("/build/exhibition/", site.form(**DRESSED), follow=True)
    assert figure_svg(draft.build) in fight.text
    assert save(as_owner, draft=draft.pk, follows=draft.form_token, **DRESSED | {"look-crest": 5}).build.look.crest == 5
    assert Gladiator.objects.count() == 1


def test_a_look_goes_with_an_entry(as_owner, owner):
    duel = contests.challenge()
    as_owner.post(f"{duel.get_absolute_url()}enter/", contests.form(QUICK, **DRESSED))
    entry = duel.entries.get(owner=owner)
    assert entry.build.look == LOOK
    assert figure_svg(entry.build) in as_owner.get(f"{duel.get_absolute_url()}ties/1/1/1/").text


def test_a_style_comes_as_it_was_pictured(client):
    page = client.get("/build/")
    pictured = page.context["starters"][2].build
    picked = client.post("/build/", site.form(action="start:blur", name="", token=page.context["sheet"].token))
    build = picked.context["sheet"].review.build
    assert build.name == ""
    assert build.attacks == pictured.attacks
    assert build.look == pictured.look


def test_tied_attacks_take_the_first_ones_levels(as_owner):
    attacks = save(as_owner, tied="on", **{"a0-power": 20, "a1-power": "nonsense"}).build.attacks
    assert {(each.speed, each.accuracy, each.power) for each in attacks} == {(5, 13, 20)}


def test_a_copy_has_a_name_of_its_own_and_the_same_face(arena, as_owner, as_stranger):
    own, other = (each.get(f"/build/?copy={arena.gladiator.pk}").context["sheet"] for each in (as_owner, as_stranger))
    assert own.values["name"] == "Dame Fortune 2"
    assert other.values["name"] not in ("", "Dame Fortune", "Dame Fortune 2")
    assert other.review.build.look == arena.gladiator.build.look


def test_the_credit_outlasts_a_copy_of_the_copy(arena, client, as_stranger):
    first = save(as_stranger, copied_from=arena.gladiator.pk)
    second = site.enter(save(as_stranger, name="Second Try", copied_from=first.pk))
    site.play()
    assert "Copied from Dame Fortune by Livia" in site.words(client.get(second.get_absolute_url()))


def test_up_to_five_opponents_can_be_pinned(arena, client):
    ids = [each.public_id for each in opponent_queries.the_field(6)]
    for pk in ids[0], *ids, arena.draft.pk:
        client.post("/build/pin/", site.form(pin=pk), headers=site.HTMX)
    assert odds(client)["pinned_ids"] == ids[:5]
    page = client.post("/build/pin/", site.form(unpin=ids[0]))
    client.post("/build/pin/", site.form(pin=arena.draft.pk), headers=site.HTMX)
    assert page.context["odds"]["pinned_ids"] == odds(client)["pinned_ids"] == ids[1:5]
    assert odds(client, health=1)["pinned"][0].odds.first < odds(client)["pinned"][0].odds.first


def test_the_grid_agrees_with_the_workshop(arena, as_owner, as_stranger, client):
    as_owner.post("/build/pin/", site.form(pin=arena.gladiator.pk), headers=site.HTMX)
    draft, shown = save(as_owner), odds(as_owner)
    rows = dict(as_owner.get("/build/compare/").context["rows"])
    assert list(rows) == [draft, arena.draft]
    assert [cell.chance for cell in rows[draft]] == pytest.approx([shown["win"], shown["pinned"][0].odds.first])
    assert [row[0] for row in as_owner.get(f"/build/compare/?draft={draft.pk}").context["rows"]] == [draft]
    assert "You have no drafts" in as_stranger.get(f"/build/compare/?draft={draft.pk}").text
    assert client.get("/build/compare/").status_code == 302


def test_what_the_top_favors_is_of_the_top_twenty(arena, client):
    said = site.words(client.get("/build/favored/"))
    assert "the 20 best-ranked gladiators" in said
    assert sum(map(int, re.findall(r"(?:Physical|Mental) (\d+)%", said))) in (99, 100, 101)


def test_a_style_picked_before_a_name_is_still_tied(client):
    assert client.post("/build/", site.form(action="start:dancer", name="")).context["sheet"].is_tied


def test_a_gladiators_share_link_opens_as_a_copy_of_it(arena, as_stranger):
    link = as_stranger.get(arena.gladiator.get_absolute_url()).context["profile"].build_details.share_link
    page = as_stranger.get(link).context
    assert page["original"] == arena.gladiator
    assert page["title"] == "Dame Fortune: a build"
    assert page["sheet"].values["name"] == "Dame Fortune"
