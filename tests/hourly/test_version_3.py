"""Rest, a small house and three on the way up, through the real services."""

import re
from collections import Counter

import pytest
from django.core.management import call_command

from arena_site.accounts.models import Player
from arena_site.hourly.models import Order, Standing
from arena_site.hourly.order_services import OrderRefused, cancel_order
from arena_site.hourly.rules import hunters
from arena_site.launcher import demo
from arena_site.news.headlines import Headline
from arena_site.news.models import Item
from combat.models import Battle, Hour, Record
from combat.rules.versions import VERSION_3
from tests import examples
from tests.contests.arenas import as_
from tests.hourly import arenas
from tests.hourly.arenas import enter, plain, run
from tests.site import words
from titles.models import Reign

pytestmark = pytest.mark.usefixtures("no_house")


def test_a_newcomer_fights_every_hour_until_its_fifth_battle_and_its_page_then_says_when_it_is_ready(
    client, time_machine
):
    one, _ = enter("ann", arenas.WALL), enter("bob", arenas.WALL)
    for hour in range(6):
        run(hour)
    time_machine.move_to(arenas.at(5.5))
    assert "may be challenged. It is ready on 1 Feb 2026, 00:00 UTC." in words(client.get(one.get_absolute_url()))
    assert "Nobody can fight" not in words(client.get("/"))
    for hour in range(6, 13):
        run(hour)
    assert list(Battle.objects.order_by("pk").values_list("hour__elapsed", flat=True)) == [0, 1, 2, 3, 4, 8, 12]


def test_the_pairs_that_are_forecast_are_those_that_fight_unless_a_title_picture_changes():
    arenas.play_roster(14, 1)
    for hour in range(1, 4):
        paired = Standing.objects.filter(next="paired").values_list("gladiator", "next_detail")
        forecast = set(map(frozenset, paired))
        assert set(map(frozenset, run(hour)[0].battles.values_list("first", "second"))) == forecast != set()


def test_in_a_crowd_the_forecast_is_a_queue_of_those_who_are_ready(settings):
    settings.ARENA_BATTLES_PER_HOUR = 5
    arenas.play_roster(14, 1)
    coming = Counter(Standing.objects.on_board("overall").values_list("next", flat=True))
    assert coming["challenges"] == 5
    assert coming["queued"] + coming["no_opponent"] == 8
    assert coming["top_rank"] == 1
    assert coming["queued"] >= 7  # the second rank has nobody above it if it shares the first's owner


def test_a_fourth_on_the_way_up_is_refused_by_name_until_one_has_41_fights():
    for name in "Ajax", "Bea", "Cato":
        enter("ann", plain(name, 1, 1, 1))
    with pytest.raises(OrderRefused, match="Yours are “Ajax”, “Bea” and “Cato”"):
        enter("ann")
    run(0)
    Record.objects.filter(gladiator__name="Bea").update(wins=20, losses=20, draws=5)
    with pytest.raises(OrderRefused, match="3 gladiators below Mars"):
        enter("ann", hour=1)
    Record.objects.filter(gladiator__name="Bea").update(wins=21)
    enter("ann", hour=1)
    run(1)
    assert Record.objects.count() == 4


def test_the_hour_checks_again_names_those_in_the_way_and_leaves_in_those_who_were_there(settings):
    settings.ARENA_RULES = 2
    stable = [enter("ann", plain(name, 1, 1, 1)) for name in ("Ajax", "Bea", "Cato", "Dido")]
    run(0)
    late = enter("ann", hour=1)
    settings.ARENA_RULES = 3
    run(1)
    assert Record.objects.in_arena().count() == 4
    for path in late.get_absolute_url(), "/stable/":
        assert "Yours were Ajax, Bea, Cato and Dido." in words(as_("ann").get(path))

    for each in stable[:2]:
        arenas.order(each, "withdraw", 2)
    arenas.order(late, "enter", 2)
    cancel_order(Order.objects.pending().first())
    run(2)
    assert Order.objects.latest("pk").in_the_way == [stable[0].pk, stable[2].pk, stable[3].pk]
    arenas.checked()


def test_half_of_a_champions_hunters_sparring_is_with_the_field():
    roster = examples.roster_of(max(examples.rows("hours_3"), key=lambda case: len(case["gladiators"])), VERSION_3)
    partners = Counter(hunters.sparring_partners(roster, roster.ranking[:1]))
    assert partners.pop(roster.ranking[0]) == 3
    assert list(partners.values()) == [1, 1, 1]


def test_two_days_with_the_house_follow_the_rules_and_tell_how_each_class_went(settings, time_machine):
    settings.ARENA_HOUSE = True
    time_machine.move_to(arenas.at(54))
    call_command("simulate", "54", "--seed=3", "--entries-per-day=8", "--contest-hours=1", verbosity=0)
    seen = arenas.checked(refight=False)
    assert seen["fight night"] == 3
    assert all(seen[each] for each in ("title", "title fight waited", "hunter"))
    rookies = Record.objects.filter(gladiator__owner=None, prey__isnull=True, entered_in__gt=1).order_by("entry")
    assert [each.entered_in.elapsed for each in rookies] == [12, 24, 36, 48]

    moved_up = Item.objects.filter(topic="moved_up").earliest("pk")
    wins, losses = map(
        int,
        re.search(r"Bronson class. It won (\d+) and lost (\d+) in Villanova", Headline(moved_up).say()).groups(),
    )
    fights = moved_up.gladiator.appearances.exclude(result="draw").order_by("battle")[: wins + losses]
    assert moved_up.is_big
    assert wins + losses >= 10
    assert sum(each.result == "win" for each in fights) == wins


@pytest.mark.slow
@pytest.mark.one_database
def test_the_demo_has_two_weeks_of_nights_and_champions_of_players_with_ordinary_names(settings, time_machine):
    settings.ARENA_HOUSE = True
    time_machine.move_to(arenas.at(400))
    history = demo.history_wanted()
    call_command(
        "simulate", str(history.days * 24), seed=1, entries_per_day=history.entries_a_day, contest_hours=1, verbosity=0
    )
    seen = arenas.checked(refight=False)
    assert demo.is_ready()
    assert Hour.objects.nights().count() == 14
    assert all(seen[each] for each in ("belt", "hunter", "house stood aside"))
    assert Reign.objects.current().exclude(gladiator__owner=None).count() >= 2
    assert Battle.objects.title_fights().values("weight_class").order_by().distinct().count() == 5
    assert all(name.isalpha() for name in Player.objects.values_list("username", flat=True))


@pytest.mark.parametrize("minute", [0, 22.5, 23.9])
def test_the_demos_first_night_comes_within_five_minutes(time_machine, minute):
    time_machine.move_to(24 * 60 * 1000 + minute * 60, tick=False)
    assert 3 < (int(demo.settings_for_it()["ARENA_FIGHT_NIGHT"]) - minute) % 24 <= 4


def test_a_demo_that_an_earlier_release_set_up_is_kept(settings):
    settings.ARENA_RULES = 2
    run(0)
    settings.ARENA_RULES = 3
    assert demo.history_wanted().days == 3
