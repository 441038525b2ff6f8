"""A night with few title fights is filled with replays, and a player with nobody in it is told what is missing."""

from combat.models import Battle, Hour
from gladiators.models import Gladiator
from tests import site
from tests.contests.arenas import as_
from tests.fight_night.arenas import skip_the_night
from tests.site import words


def with_only_the_bronson_title_due(eve):
    for name in "Vic", "Val":
        eve.set_record(name, 1, 1)
    eve.close_again()


def test_it_is_filled_up_to_three_with_the_days_closest_battles_and_players_come_first(eve, client):
    with_only_the_bronson_title_due(eve)
    of_the_house, near, far = Battle.objects.order_by("pk")
    house = Gladiator.objects.create(stage="entered", **Gladiator.fields_for(eve["Val"].build))
    Battle.objects.filter(pk=of_the_house.pk).update(first=house, second=house, first_chance=0.5, second_chance=0.5)
    Battle.objects.filter(pk=far.pk).update(first_chance=0.45, second_chance=0.55)
    Battle.objects.filter(pk=near.pk).update(first_chance=0.1, second_chance=0.1)
    assert "A short night is filled with replays" in words(client.get("/fight-night/"))
    eve.play()
    pages = [client.get(f"/fight-night/2/{place}/") for place in (1, 2, 3)]
    assert [page.context["battle"] for page in pages] == [eve.title_fight(), far, near]
    assert ["This is a replay from earlier that day." in words(page) for page in pages] == [False, True, True]
    assert client.get("/fight-night/2/4/").status_code == 404


def test_replays_are_not_waited_for(eve):
    with_only_the_bronson_title_due(eve)
    eve.play()
    bob = as_("bob")
    bob.post("/fight-night/watched/", {"night": 2, "battle": eve.title_fight().pk})
    assert "earned the Bronson belt" in words(bob.get("/"))


def test_a_night_of_three_fights_has_none_and_a_past_night_gains_none(eve, client):
    eve.play()
    assert Hour.objects.get(number=2).replays == []
    Hour.objects.update(replays=None)
    assert "Replays" not in words(client.get("/fight-night/2/"))


def test_a_night_with_no_title_fight_still_has_a_show_and_hides_nothing(eve, client):
    with_only_the_bronson_title_due(eve)
    eve.set_record("Bea", 1, 1)
    eve.close_again()
    eve.play()
    assert "/fight-night/2/1/" in client.get("/fight-night/bell/?shown=1", headers=site.HTMX)["HX-Trigger"]
    assert "No title was fought for that night. Watch the replays" in words(client.get("/fight-night/2/"))
    assert "Boris by bob" in words(as_("ann").get("/titles/"))


def test_a_player_with_nobody_in_the_lineup_is_told_what_is_missing_and_led_to_what_beat_them(eve):
    eve.play()
    eve.set_record("Val", 3, 2)
    eve.close_again()
    page = skip_the_night(as_("cy")).get("/fight-night/")
    assert "It must win 2 of its next 5 fights to get in line for the Villanova title." in words(page)
    assert "Its latest loss was to " in words(page)
    assert f'href="{eve["Val"].get_absolute_url()}scouting/"' in page.text
    assert "Enter a gladiator." in words(skip_the_night(as_("zed")).get("/fight-night/"))
