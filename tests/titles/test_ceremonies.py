import pytest
from django.test import Client

from combat.models import Battle
from tests import site
from tests.contests.arenas import Clock, as_, host
from tests.contests.test_seasons import enter_a_ladder
from tests.hourly.arenas import QUICK, SLOW
from titles.models import Reign

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def clock(settings, time_machine):
    settings.ARENA_HOUSE, settings.ARENA_RULES = False, 1
    return Clock(time_machine)


def test_a_title_a_defense_and_a_belt_each_have_their_own(clock, client):
    enter_a_ladder()
    clock.next_day()
    clock.play(14)
    reign = Reign.objects.exclude(belt_won_in=None).earliest("pk")
    fights = Battle.objects.filter(kind="title", weight_class=reign.weight_class, pk__gte=reign.won_in_id).order_by(
        "pk"
    )[:3]
    ceremonies = [client.get(each.get_absolute_url()).context["ceremony"] for each in fights]
    assert [each.kind for each in ceremonies] == ["title", "defense", "belt"]
    assert all(
        (fight.first, fight.second)[each.side] == reign.gladiator
        for fight, each in zip(fights, ceremonies, strict=True)
    )
    roles = [
        {each["introduction"].role for each in Client().get(fight.get_absolute_url()).context["corners"]}
        for fight in fights
    ]
    assert roles[1:] == [{"Champion", "Challenger"}] * 2
    assert not client.get(Battle.objects.filter(kind="ordinary").first().get_absolute_url()).context["ceremony"]


def test_a_cup_is_handed_over_after_the_last_game_of_its_final(clock):
    clock.tick()
    cup = host(Ann=QUICK, Bob=SLOW, Cat=SLOW, Dan=SLOW)
    clock.play(3)
    pages = {
        (tie.round, game): as_("Ann").get(f"{cup.get_absolute_url()}ties/{tie.round}/{tie.slot}/{game}/").context
        for tie in cup.matches()
        for game in range(1, len(tie.games) + 1)
    }
    ((when, page),) = [(when, page) for when, page in pages.items() if page["ceremony"]]
    assert when == (2, 2)
    assert page["match"].entries[page["ceremony"].side].owner.username == "Ann"


def test_fighters_are_introduced_with_the_records_that_they_came_with(arena, client):
    first = Battle.objects.earliest("pk")
    assert site.words(client.get(first.get_absolute_url())).count("Won 0, lost 0, drew 0") == 2
    last = arena.gladiator.appearances.latest("battle_id")
    corners = client.get(last.battle.get_absolute_url()).context["corners"]
    before = next(each["introduction"].record for each in corners if each["gladiator"] == arena.gladiator)
    assert before.wins + (last.result == "win") == arena.gladiator.record.wins
