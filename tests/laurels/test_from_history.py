"""Laurels out of what the arena really stored, and who is told of them when."""

import json

import pytest

from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.laurels import deed_queries
from arena_site.laurels.models import Laurel
from arena_site.laurels.rules import deeds
from arena_site.news.from_laurels import laurels_told
from arena_site.news.models import Delivery, Item, Outlet
from combat.models import Battle, Record
from gladiators.models import Gladiator
from tests import site
from tests.contests.arenas import Clock, as_, club, duel, enter, having_watched, host, player, today, with_an_easy_boss
from tests.hourly import arenas
from tests.hourly.arenas import QUICK, SLOW
from titles.models import Reign

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def clock(settings, time_machine):
    settings.ARENA_HOUSE = False
    clock = Clock(time_machine)
    clock.tick()
    return clock


def step():
    list(laurels_told())


def earned(name):
    return set(player(name).laurels.exclude(earned_at=None).values_list("key", flat=True))


def test_hours_read_singly_or_together_give_the_same_deeds_and_they_are_those_of_the_records(version_2):
    arenas.play_roster(10, 30)
    together = deed_queries.of_hours((1, 30))
    assert sorted(map(repr, together)) == sorted(
        repr(each) for hour in range(1, 31) for each in deed_queries.of_hours((hour, hour))
    )
    wins = [each for each in together if isinstance(each.deed, deeds.WonABattle)]
    records = Record.objects.exclude(gladiator__owner=None)
    assert len(wins) == sum(each.wins for each in records)
    assert max(each.deed.streak for each in wins) == max(each.best_streak for each in records) > 3
    for each in wins[::25]:
        battle = Battle.objects.get(pk=each.battle)
        health = max(battle.first_health, battle.second_health)
        assert each.player == battle.winner.owner_id
        assert each.deed.chance == battle.winner_chance
        assert each.deed.health_left == health
    kinds = [type(each.deed) for each in together]
    assert kinds.count(deeds.TookATitle) == Reign.objects.exclude(gladiator__owner=None).count() > 0
    assert kinds.count(deeds.MovedUp) > 0


def test_a_fight_night_earns_its_laurels(eve):
    Gladiator.objects.filter(name="Vic").update(heir_of=eve["Otto"])
    Record.objects.filter(gladiator=eve["Vera"]).update(prey=[eve["Vic"].pk])
    eve.play()
    step()
    assert earned("bob") == {"first-win", "title", "belt", "double-bill", "dynasty", "hunter"} | (
        earned("bob") & {"by-a-thread"}
    )
    assert not earned("ann") & {"title", "belt", "hunter"}
    assert (
        Laurel.objects.get(key="belt").address
        == Reign.objects.get(weight_class="bronson").belt_won_in.get_absolute_url()
    )


@pytest.mark.parametrize(("owner", "is_earned"), [("cy", True), (None, False)], ids=["a player's", "the house's"])
def test_a_title_taken_from_a_player(eve, owner, is_earned):
    faster = arenas.plain("Bea", 9, 1, 1)
    Gladiator.objects.filter(name="Bea").update(**Gladiator.fields_for(faster))
    eve.play()
    Gladiator.objects.filter(name="Boris").update(owner=owner and player(owner))
    step()
    assert "title" in earned("dee")
    assert ("usurper" in earned("dee")) == is_earned


def test_old_history_gives_true_dates_and_one_piece_of_news_and_no_club_hears(clock):
    office = club("Ann", "Bob")
    for whose in {"player": player("Ann")}, {"club": office}:
        Outlet.objects.create(kind="hook", token=next(iter(whose)), **whose)
    fought = duel()
    answer = answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    enter(today().cup, Ann=QUICK, Bob=SLOW)
    host("league", Ann=QUICK, Bob=SLOW)
    clock.next_day()
    clock.next_day()
    having_watched("Ann")
    Item.objects.all().delete()
    step()
    step()
    assert earned("Ann") == {"duel", "daily-cup", "league", "season", "three-stars", "over-par"}
    dates = dict(Laurel.objects.values_list("key", "earned_at"))
    assert dates["duel"] == fought.closes_at
    assert dates["over-par"] == answer.answered_at
    assert list(Item.objects.values_list("topic", flat=True)) == ["laurels"]
    assert Delivery.objects.count() == 1
    assert len(json.loads(as_("Ann").get("/accounts/data.json").text)["laurels"]) == 6


def test_one_is_hidden_from_whoever_has_still_to_watch_and_links_only_for_entrants(clock, client):
    news = f"{club('Ann', 'Bob', 'Cat').get_absolute_url()}news/"
    step()
    before = as_("Ann").get("/players/Ann/").context["laurels"]
    fought = duel()
    step()
    assert as_("Ann").get("/players/Ann/").context["laurels"] == before
    assert Item.objects.filter(topic="laurel").count() == 0

    having_watched("Ann")
    step()
    assert "You earned a laurel: Duelist!" in site.words(as_("Ann").get("/"))
    readers = {"Ann": as_("Ann"), "Bob": as_("Bob"), "Cat": as_("Cat")}
    assert ["Ann earned a laurel" in site.words(each.get(news)) for each in readers.values()] == [True, False, True]
    shelves = [each.get("/players/Ann/").context["laurels"] for each in (*readers.values(), client)]
    assert [[won.url for won in each.won] for each in shelves] == [[f"/duels/{fought.pk}/"], [], [""], [""]]
    assert [len(each.nearest) for each in shelves] == [3, 0, 0, 0]
    assert [(each.definition.key, each.marks) for each in shelves[0].nearest[:2]] == [
        ("five-rivals", 1),
        ("every-twist", 1),
    ]
    assert as_("Ann").get(shelves[0].won[0].url).status_code == 200


def test_an_idle_step_writes_nothing(clock, django_assert_max_num_queries):
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    duel()
    step()
    with django_assert_max_num_queries(12) as queries:
        step()
    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []


def within_reach(name):
    return {each.definition.key: each.marks for each in as_(name).get(f"/players/{name}/").context["laurels"].nearest}


def test_within_reach_has_a_streak_of_stars_only_while_it_runs(clock):
    for _ in range(2):
        answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
        step()
        clock.next_day()
    assert within_reach("Ann")["streak-7"] == 2
    clock.play(24)
    assert "streak-7" not in within_reach("Ann")


def test_within_reach_has_the_longest_run_of_wins_that_can_still_grow(eve):
    Laurel.objects.create(player=player("ann"), key="ten-running", marks=dict.fromkeys(map(str, range(8))))
    vera = Record.objects.filter(gladiator=eve["Vera"])
    vera.update(streak=3)
    assert within_reach("ann")["ten-running"] == 3
    vera.update(withdrawn_in=1)
    assert "ten-running" not in within_reach("ann")
