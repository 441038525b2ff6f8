"""The player's own home page, the door to the contests, the glossary and the hall of fame."""

import re

import pytest
from django.utils.text import slugify

from arena_site.contests.services import hosting
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from combat.models import Record
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import Clock, as_, challenge, club, duel, enter, host, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK
from tests.services.harness import ROOT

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
    found = as_(name).get("/").context["waiting"]
    return [[each.kind for each in part] for part in (found.first, found.rest)]


def test_what_waits_comes_soonest_first_and_what_is_seen_to_is_folded(clock):
    office = club("Ann", "Bob")
    for hours in 30, 1:
        hosting.host(player("Bob"), "cup", f"In {hours} hours", OPEN, hours, club=office)
    challenge("Bob", "Ann"), duel("Cat", "Ann")
    assert waiting("Ann") == [["duels_to_watch", "contest", "puzzle", "cup", "contest", "duels_to_answer"], []]
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK), enter(today().cup, Ann=QUICK)
    assert waiting("Ann") == [["duels_to_watch", "contest", "contest", "duels_to_answer"], ["puzzle", "cup"]]


def test_their_own_bouts_wait_too_unless_a_withdrawal_upsets_them(eve):
    assert [sorted(waiting(name)[0]) for name in ("bob", "dee", "eve")] == [["dispute", "title"], ["offer"], []]
    place_order(eve["Bea"], Instruction.WITHDRAW)
    assert waiting("bob")[0] == ["dispute"]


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
    assert "No duel is waiting for you" in site.words(client.get("/compete/"))
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK), enter(today().cup, Ann=QUICK)
    challenge("Bob", "Ann"), challenge("Ann"), duel()
    said = site.words(as_("Ann").get("/compete/"))
    for words in "Your best is 99.0%", "You are in. 1 entered.", "1 to answer. 1 to watch. 1 sent", "You are 1st":
        assert words in said
    assert "1 entered" in site.words(client.get("/compete/"))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_word_has_one_entry_and_every_entry_leads_to_a_rule(client, settings, version):
    settings.ARENA_RULES = version
    glossary, rules = main_of(client.get("/glossary/")), client.get("/rules/").text
    entries = re.findall(r'<div id="([a-z-]+)">\s*<dt>', glossary)
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    used = set(map(slugify, re.findall(r'{% term "(.*?)"', templates)))
    assert (used - set(entries), len(entries)) == (set(), len(set(entries)))
    assert used >= {"held", "box", "form", "dispute"}
    assert [each for each in re.findall('href="/rules/#(.*?)"', glossary) if f'id="{each}"' not in rules] == []


def test_the_hall_of_fame_puts_players_before_the_house(client, owner):
    mine = site.enter(site.draft(owner))
    site.play(12)
    Record.objects.filter(pk=mine.pk).update(best_streak=2)
    hall = client.get("/hall-of-fame/").context
    assert (hall["streaks"][0].gladiator, len(hall["streaks"])) == (mine, 10)
    assert hall["streaks"][1].best_streak > 2
    holders = [[row.gladiator for row in hall[name]] for name in ("belts", "reigns")]
    for each in *holders, [battle.winner for battle in hall["upsets"]]:
        assert each == sorted(each, key=lambda gladiator: gladiator.is_house)
