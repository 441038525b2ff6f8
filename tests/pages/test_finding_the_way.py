"""The player's own home page, Compete, the menu, the glossary and the hall of fame."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from arena_site.contests.models import Puzzle
from arena_site.contests.services import hosting
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Record
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import Clock, as_, challenge, club, duel, enter, host, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def clock(settings, time_machine):
    settings.ARENA_HOUSE = False
    clock = Clock(time_machine)
    clock.tick()
    return clock


def main_of(page):
    return re.search("<main.*</main>", page.text, re.S)[0]


def waiting(name):
    found = as_(name).get("/").context["todos"]
    return [[each.kind for each in part] for part in (found.in_view, found.folded)]


def test_what_waits_comes_soonest_first_and_what_is_seen_to_is_folded(clock):
    office = club("Ann", "Bob")
    for hours in 30, 1:
        hosting.host(player("Bob"), "cup", f"In {hours} hours", OPEN, hours, club=office)
    challenge("Bob", "Ann")
    duel("Cat", "Ann")
    enter(today().cup, Bob=QUICK)
    assert waiting("Ann") == [["duels_to_watch", "contest", "puzzle", "daily_cup", "contest", "duels_to_answer"], []]
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    enter(today().cup, Ann=QUICK)
    assert waiting("Ann") == [["duels_to_watch", "contest", "contest", "duels_to_answer"], ["puzzle", "daily_cup"]]


def test_their_own_bouts_wait_too_unless_a_withdrawal_upsets_them(eve, settings):
    settings.ARENA_RULES = 3
    assert sorted(waiting("bob")[0]) == ["dispute", "title_fight"]
    assert waiting("eve")[0] == ["picks"]
    place_order(eve["Bea"], Instruction.WITHDRAW)
    assert waiting("bob")[0] == ["dispute"]
    assert waiting("eve")[0] == []


def test_with_plans_each_waits_until_its_plan_is_whole(eve):
    eve.seal("Vic", "psi")
    assert waiting("bob") == [["plan", "plan"], []]
    eve.seal("Vic", "psi", "psi")
    assert waiting("bob") == [["plan"], ["plan"]]


def test_one_who_may_decline_a_shot_is_told_when_the_fight_is_and_not_asked(eve):
    assert waiting("dee")[0] == ["plan"]
    assert "The next fight night is on 31 Jan 2026, 19:00 UTC." in site.words(as_("dee").get("/"))


def test_the_daily_cup_is_offered_for_a_week_after_another_player_has_entered_one(clock):
    assert "daily_cup" not in waiting("Ann")[0]
    enter(today().cup, Bob=QUICK)
    assert "daily_cup" in waiting("Ann")[0]
    assert waiting("Bob")[1] == ["daily_cup"]

    first_day = today()
    clock.play(24)
    assert today() != first_day
    assert "daily_cup" in waiting("Ann")[0]
    assert "daily_cup" not in waiting("Bob")[0]

    Puzzle.objects.filter(pk=first_day.pk).update(ends_at=timezone.now() - timedelta(days=7, minutes=1))
    assert "daily_cup" not in waiting("Ann")[0]
    assert f"{today().cup.get_absolute_url()}enter/" in as_("Ann").get("/compete/").text


def test_the_menu_has_nine_places_and_the_rest_are_one_tap_from_them(eve):
    bob = as_("bob")
    menu = re.findall('href="(.*?)"', re.search('<nav class="sections".*?</nav>', bob.get("/").text, re.S)[0])
    assert len(menu) == 9
    linked = {path for place in menu for path in re.findall('href="(.*?)"', main_of(bob.get(place)))}
    assert linked >= {"/scoreboard/", "/battles/", "/hall-of-fame/", "/exhibitions/", "/learn/", "/glossary/"}


def test_a_new_player_has_one_next_step_at_a_time(clock):
    def steps():
        page = main_of(as_("Ann").get("/"))
        assert 'class="panel' not in page
        return re.findall(r'class="button[^>]*>(.*?)<', page)

    assert steps() == ["Build a gladiator"]
    draft = site.draft(player("Ann"))
    assert steps() == ["Take it to the arena"]
    place_order(draft, Instruction.ENTER)
    assert steps() == ["Meanwhile, try today's puzzle"]


def test_home_leads_to_the_one_cup_that_waits_to_be_watched(clock):
    cup = host(Ann=QUICK, Bob=QUICK)
    duel()  # a later contest, which is no cup
    clock.play(3)
    (address,) = re.findall(r'href="(/cups/[^"]+)">Watch<', main_of(as_("Ann").get("/")))
    assert as_("Ann").get(address).context["contest"] == cup


def test_compete_has_a_line_on_each(clock, client):
    assert "Challenge a friend." in site.words(client.get("/compete/"))
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    enter(today().cup, Ann=QUICK)
    challenge("Bob", "Ann")
    challenge("Ann")
    duel()
    said = site.words(as_("Ann").get("/compete/"))
    for words in (
        "Your best score is 99.0%",
        "You are in. It has 1 entry.",
        "You have a duel to answer. You have a duel to watch. Your challenge is not answered yet.",
        "You are 1st",
    ):
        assert words in said
    assert "It has 1 entry." in site.words(client.get("/compete/"))


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_the_glossary_has_fifteen_words_and_each_leads_to_a_rule(client, settings, version):
    settings.ARENA_RULES = version
    glossary, rules = main_of(client.get("/glossary/")), client.get("/rules/").text
    entries = re.findall(r'<div id="([a-z-]+)">\s*<dt>', glossary)
    assert len(entries) == len(set(entries)) == 15
    assert [each for each in re.findall('href="/rules/#(.*?)"', glossary) if f'id="{each}"' not in rules] == []


def test_the_hall_of_fame_puts_players_before_the_house(client, owner):
    mine = site.enter(site.draft(owner))
    site.play(12)
    Record.objects.filter(pk=mine.pk).update(best_streak=2)
    hall = client.get("/hall-of-fame/").context
    assert hall["streaks"][0].gladiator == mine
    assert len(hall["streaks"]) == 10
    assert hall["streaks"][1].best_streak > 2
    holders = [[row.gladiator for row in hall[name]] for name in ("belts", "reigns")]
    for each in *holders, [battle.winner for battle in hall["upsets"]]:
        assert each == sorted(each, key=lambda gladiator: gladiator.is_house)
