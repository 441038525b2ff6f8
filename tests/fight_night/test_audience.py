"""The walk-in, and the other watchers' picks and cheers."""

import pytest
from django.test import Client

from arena_site.fight_night.models import Cheer
from arena_site.player_pages.account_closing import ban, erase
from combat.models import Appearance, Battle
from combat.rules.plan_odds import PlanOdds
from gladiators.models import Gladiator
from tests.contests.arenas import as_, club, player
from tests.site import words


@pytest.fixture
def fight(eve):
    """Zed and Yan share a club, and Xia shares none. All three picked Bea."""
    eve.with_real_builds()
    club("zed", "yan")
    eve.seal("Bea", "energy", "psi")
    eve.seal("Boris", "psi", "matter")
    for who in "zed", "yan", "xia":
        eve.pick(who, "Bea", "Boris")
    eve.play()
    return eve.title_fight()


def cheer(who, fight, sign="wow", event=2):
    return as_(who).post(f"/battles/{fight.pk}/cheers/", {"sign": sign, "event": event})


def reader(who):
    return as_(who) if who else Client()


def test_the_walk_in_has_owners_mottos_their_record_and_the_plans_and_marks_a_right_guard(fight, client):
    Gladiator.objects.filter(name="Bea").update(motto="Mind the gap.")
    page = words(client.get("/fight-night/2/2/"))
    assert "Bea by dee" in page
    assert "Mind the gap." in page
    assert "Strikes with Energy Guards against Psi The right guard!" in page
    assert page.count("The right guard!") == 1


def test_their_record_counts_only_earlier_battles_between_the_two_and_between_their_players(fight, eve, client):
    Appearance.objects.filter(battle__lt=fight.pk).delete()
    first, second = Battle.objects.order_by("pk")[:2]
    for battle, opponent, result in (first, "Boris", "win"), (second, "Vic", "loss"):
        Appearance.objects.create(
            gladiator=eve["Bea"], opponent=eve[opponent], battle=battle, result=result, rating=0, rating_before=0
        )
    page = words(client.get(fight.get_absolute_url()))
    assert "Their wins against each other: Bea 1, Boris 0. Between their players: dee 1, bob 1." in page


def test_the_chance_starts_from_the_fight_as_planned_and_has_a_value_for_every_beat(fight, client):
    chances = client.get(f"/battles/{fight.pk}/chances/").json()["chances"]
    planned = PlanOdds(fight.first.build, fight.second.build, fight.luck).under(*fight.played_plans)
    assert chances[0]["shares"] == [round(planned.first, 3), round(planned.second, 3)]
    beats = client.get(fight.get_absolute_url()).context["script"]()["beats"]
    assert [each["events"] for each in chances] == [beat["events"] for beat in beats]


@pytest.mark.parametrize(
    ("who", "said"),
    [
        ("zed", "Picked by yan, zed and 1 other."),
        ("bob", "Picked by xia, yan, zed."),
        ("ann", "3 players picked it."),
        (None, "3 players picked it."),
    ],
)
def test_picks_are_named_for_clubs_and_owners_and_otherwise_counted(fight, who, said):
    assert said in words(reader(who).get(fight.get_absolute_url()))


@pytest.mark.parametrize(
    ("who", "seen"),
    [
        ("yan", {"": 1, "zed": 1}),
        ("dee", {"xia": 1, "zed": 1}),
        ("xia", {"": 1, "xia": 1}),
        ("ann", {"": 2}),
        (None, {"": 2}),
    ],
)
def test_so_are_cheers(fight, who, seen):
    cheer("zed", fight)
    cheer("xia", fight)
    cheers = reader(who).get(f"/battles/{fight.pk}/cheers/").json()["cheers"]
    assert {each["name"]: each["count"] for each in cheers} == seen
    assert {(each["sign"], each["event"]) for each in cheers} == {("wow", 2)}


def test_a_player_cheers_five_times_at_most_and_can_take_theirs_back(fight):
    cheer("yan", fight)
    assert [cheer("zed", fight).json()["left"] for _ in range(5)] == [4, 3, 2, 1, 0]
    assert cheer("zed", fight).json()["refusal"] == "You have used all your cheers for this fight."
    assert cheer("zed", fight, sign="").json()["left"] == 5
    assert Cheer.objects.get().player == player("yan")


def test_a_cheer_needs_a_player_a_known_sign_a_moment_of_the_fight_and_a_title_fight(fight, client):
    assert "signed out" in client.post(f"/battles/{fight.pk}/cheers/", {"sign": "wow"}).json()["refusal"]
    assert cheer("zed", fight, sign="<b>").status_code == 400
    assert cheer("zed", fight, event=10_000).status_code == 400
    assert cheer("zed", Battle.objects.earliest("pk")).status_code == 404
    assert not Cheer.objects.exists()


@pytest.mark.parametrize("close", [ban, erase])
def test_closing_an_account_takes_its_cheers(fight, close):
    cheer("zed", fight)
    close(player("zed"))
    assert not Cheer.objects.exists()


def test_a_players_own_data_has_their_plans_picks_and_cheers(fight, eve):
    cheer("zed", fight)
    own = as_("zed").get("/accounts/data.json?anyway=1").json()
    assert own["cheers"] == [{"battle": fight.pk, "sign": "wow", "event": 2}]
    assert own["picks"][0]["gladiator"] == eve["Bea"].pk
    plans = as_("dee").get("/accounts/data.json?anyway=1").json()["plans"]
    assert plans == [{"gladiator": eve["Bea"].pk, "strike": "energy", "guard": "psi", "battle": fight.pk}]
