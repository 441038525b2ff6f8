import re
from io import BytesIO

import pytest
from django.utils import timezone
from PIL import Image

from arena_site.accounts.models import Player
from arena_site.clubs import membership
from arena_site.clubs.models import Club
from arena_site.common import throttle
from arena_site.contests.models import StoredTie
from arena_site.link_previews.posters import drawable
from combat.models import Battle
from tests import site
from tests.contests.arenas import Clock, challenge, club, duel, host, player
from tests.hourly.arenas import QUICK, SLOW

pytestmark = pytest.mark.usefixtures("database")


def a_battle():
    return Battle.objects.earliest("pk").get_absolute_url()


def card_of(client, path):
    tags = dict(re.findall(r'property="og:(url|image)" content="(.*?)"', client.get(path).text))
    return tags["url"], tags["image"]


def test_each_kind_of_page_has_an_absolute_address_and_a_poster(client, as_stranger, arena):
    exhibition = as_stranger.post("/build/exhibition/", site.form(), follow=True).request["PATH_INFO"]
    pages = [a_battle(), exhibition, arena.gladiator.get_absolute_url(), "/titles/villanova/", "/titles/mars/"]
    pages += [each.get_absolute_url() for each in (challenge(), duel(), host(Ann=QUICK), host("league"))]
    for path in pages:
        address, picture = card_of(client, path)
        png = client.get(picture)
        assert address == f"http://testserver{path}"
        assert picture.startswith(f"{address}card.png")
        assert png["Content-Type"] == "image/png"
        assert Image.open(BytesIO(png.content)).size == (1200, 630)
        assert len(png.content) < 300_000


def test_the_public_address_is_used_if_there_is_one(client, arena, settings):
    settings.ARENA_URL = "https://arena.example.org"
    assert all(each.startswith(f"https://arena.example.org{a_battle()}") for each in card_of(client, a_battle()))


def test_a_card_is_the_same_whoever_won(as_stranger, arena):
    fought = duel(builds=(QUICK, SLOW))
    cards = [f"{a_battle()}card.png", f"{fought.get_absolute_url()}card.png"]
    before = [as_stranger.get(each).content for each in cards]
    Battle.objects.update(outcome="timeout")
    StoredTie.objects.update(games=[[1, "second"], [2, "second"]])
    fought.entries.update(rank=2)
    assert [as_stranger.get(each).content for each in cards] == before


def test_a_card_and_its_address_follow_a_rename(client, arena):
    path, operator = arena.gladiator.get_absolute_url(), site.signed_in(Player.objects.create_superuser("Boss"))
    before = card_of(client, path)[1], client.get(f"{path}card.png").content
    operator.post(
        f"/admin/gladiators/gladiator/{arena.gladiator.pk}/change/", {"name": "Polite", "attack_names": "Nod\nWink"}
    )
    assert card_of(client, path)[1] != before[0]
    assert client.get(f"{path}card.png").content != before[1]


def test_what_is_private_has_no_card(client, as_owner, arena):
    assert as_owner.get(f"{arena.draft.get_absolute_url()}card.png").status_code == 404
    assert client.get(f"/duels/{challenge().pk}/card.png").status_code == 404
    assert client.get("/titles/none/card.png").status_code == 404


def test_cards_are_rate_limited(client, arena, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(throttle, "WORK_ALLOWED_MS", 2 * throttle.LEAST_CHARGE_MS)
    assert [client.get(f"{a_battle()}card.png").status_code for _ in range(3)][::2] == [200, 429]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë O’Neil 7", "Zoë O’Neil 7"),
        ("Łukasz", "Łukasz"),
        ("Big 🔥 Fire", "Big Fire"),
        ("Ｗide", "wide"),
        ("Воин", "A gladiator"),
        ("Sir 武士", "A gladiator"),
        ("🔥🔥!", "A gladiator"),
    ],
)
def test_a_name_that_the_typeface_cannot_draw_never_shows_as_boxes(name, shown):
    assert drawable(name, "A gladiator") == shown


def test_home_the_puzzle_a_lesson_and_an_invitation_have_one_too(client, settings, time_machine):
    assert client.get("/puzzle/card.png").status_code == 404
    settings.ARENA_HOUSE = False
    Clock(time_machine).tick()
    office = club("Ann")
    for path in "/", "/puzzle/", "/puzzle/1/", "/learn/the-eel/", office.invitation_path:
        address, picture = card_of(client, path)
        png = client.get(picture)
        assert address == f"http://testserver{path}"
        assert Image.open(BytesIO(png.content)).size == (1200, 630)

    membership.join(player("Bob"), office.invitation)
    assert client.get(picture).content == png.content
    Club.objects.update(invitation="replaced")
    assert client.get(picture).status_code == 404
