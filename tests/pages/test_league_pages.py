import re
from xml.etree import ElementTree

import pytest
from django.core.cache import cache

from arena_site.hourly.models import Standing
from arena_site.hourly.views import scoreboard
from combat.models import Battle, Record
from gladiators.models import Gladiator
from tests import site
from titles.models import Reign


@pytest.mark.parametrize(
    "path",
    ["/", "/build/", "/battles/", "/scoreboard/", "/titles/", "/titles/mars/", "/hall-of-fame/", "/exhibitions/"],
)
def test_an_arena_with_no_hours_has_pages(client, path):
    assert client.get(path).status_code == 200


def test_every_link_on_every_page_leads_somewhere(as_owner, arena):
    rules = as_owner.get("/rules/").text
    tried = set()
    for path in [*site.public_pages(arena.gladiator), "/stable/", "/story/", arena.draft.get_absolute_url()]:
        page = as_owner.get(path)
        assert page.status_code == 200, path
        for link, anchor in re.findall(r'<a [^>]*href="(/[^"#]*)(?:#([\w-]+))?"', page.text):
            assert link != "/rules/" or not anchor or f'id="{anchor}"' in rules
            if (kind := re.sub(r"\d+", "", link)) not in tried:
                tried.add(kind)
                cache.clear()
                assert as_owner.get(link.replace("&amp;", "&"), follow=True).status_code == 200, link


def test_the_championship_page_foretells_the_next_bout(as_stranger, arena):
    picture = as_stranger.get("/titles/villanova/").context["championship"]
    assert picture.reign == Reign.objects.current().get()
    foretold = [corner.gladiator for corner in picture.corners]
    assert "As things stand, it fights" in site.words(as_stranger.get(foretold[0].get_absolute_url()))
    site.play(1 if picture.bout_kind == "dispute" else 5)
    bout = Battle.objects.get(hour__starts_at=picture.bout_at, weight_class="villanova")
    assert ([bout.first, bout.second], bout.kind) == (foretold, picture.bout_kind)
    assert bout.first_chance == picture.corners[0].chance
    assert "because nobody contends yet" in as_stranger.get("/titles/mars/").text


@pytest.mark.parametrize("sort", ["rank", "wins", "movement", "name"])
def test_every_sort_shows_each_gladiator_once_at_one_rank(client, arena, monkeypatch, sort):
    monkeypatch.setattr(scoreboard, "PAGE_SIZE", 7)
    pages = client.get("/scoreboard/").context["pages"]
    rows = [
        row
        for page in range(1, pages + 1)
        for row in client.get(f"/scoreboard/?sort={sort}&page={page}").context["rows"]
    ]
    ranked = sorted(Record.objects.in_arena(), key=lambda record: (-record.career.rating, record.entry))
    assert sorted((row.place, row.gladiator_id) for row in rows) == list(enumerate((each.pk for each in ranked), 1))
    keys = [
        {"rank": row.place, "wins": -row.wins, "movement": -(row.movement or 0), "name": row.folded_name}[sort]
        for row in rows
    ]
    assert keys == sorted(keys)
    found = client.get(f"/scoreboard/?sort={sort}&q=e").context["rows"]
    assert found == [row for row in rows if "e" in row.folded_name][:7]
    assert client.get(f"/scoreboard/?page={pages + 1}").status_code == 404


@pytest.mark.parametrize("query", ["q=DAME+fortune", "mine=1"])
def test_search_and_mine_keep_the_true_rank(as_owner, arena, query):
    (row,) = as_owner.get(f"/scoreboard/?{query}").context["rows"]
    assert row == Standing.objects.get(board="overall", gladiator=arena.gladiator)


def test_past_months_keep_their_winner(client, time_machine):
    time_machine.move_to("2027-02-01 01:30Z")
    site.play(4)
    (winner,) = client.get("/scoreboard/?board=month").context["winners"]
    assert (winner.first_day.isoformat(), winner.wins > 0) == ("2027-01-01", True)


def test_the_latest_battles_each_have_a_link(as_owner, arena):
    page = as_owner.get("/story/").text
    assert all(f'href="/battles/{each.battle_id}/"' in page for each in arena.gladiator.appearances.all())


def test_home_refreshes_only_after_an_hour_and_marks_nothing_read(as_owner, arena):
    assert as_owner.get("/?shown=6", headers=site.HTMX).status_code == 204
    site.play()
    assert "Since you last looked" in as_owner.get("/?shown=6", headers=site.HTMX).text
    arena.owner.refresh_from_db()
    assert arena.owner.seen_battle == 0


def test_a_profile_filters_its_battles_and_counts_meetings(client, arena):
    address, record = arena.gladiator.get_absolute_url(), arena.gladiator.record
    assert len(client.get(f"{address}?result=win").context["page"].rows) == min(record.wins, 10)
    assert sum(row.meetings for row in client.get(f"{address}?rivals=all").context["rivals"]) == record.career.battles
    assert client.get(f"{address}scouting/").context["fortune"].wins == record.wins


def test_house_gladiators_are_marked_wherever_they_are_linked(client, arena):
    house = set(Gladiator.objects.filter(owner=None).values_list("pk", flat=True))
    for path in site.public_pages(arena.gladiator):
        for pk, after in re.findall(r'href="/gladiators/(\d+)/"><bdi>[^<]*</bdi></a>(.{0,30})', client.get(path).text):
            assert ("tag house" in after) == (int(pk) in house), path


def test_portraits_are_well_formed_and_all_differ(client, arena):
    drawings = [client.get(f"/gladiators/{each.pk}/portrait.svg").text for each in Gladiator.objects.entered()]
    assert all(ElementTree.fromstring(drawing).tag.endswith("svg") for drawing in drawings)
    assert len(set(drawings)) == len(drawings)
