from datetime import timedelta

import pytest
from django.utils import timezone

from arena_site.contests.models import Award, Contest, CountedHours, SeasonLine, SeasonWinner
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.seasons import Feat, title_points
from arena_site.contests.scheduler import due_work
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.models import Arena
from arena_site.hourly.order_services import place_order
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.running.runner import run_due_hours
from combat.models import Battle
from tests import site
from tests.contests.arenas import (
    EFFORT,
    audit,
    challenge,
    duel,
    enter,
    having_watched,
    host,
    player,
    today,
    with_an_easy_boss,
)
from tests.hourly import arenas
from tests.hourly.arenas import QUICK, SLOW, plain


def table(month=202611):
    return list(SeasonLine.objects.filter(month=month).ranked().values_list("player__username", "total"))


def enter_a_ladder():
    """Each beats all that are slower. Returns Ann's, the third quickest, which wins a belt in 14 hours."""
    for speed in range(1, 13):
        gladiator = arenas.draft("Ann" if speed == 10 else f"player{speed}", plain(f"Speed {speed}", speed, 1, 1))
        place_order(gladiator, Instruction.ENTER, timezone.now() - timedelta(hours=1))
    return player("Ann").gladiators.get()


@pytest.mark.parametrize(
    ("won_belt", "earned_today", "points"),
    [(False, 0, [1]), (True, 0, [1, 3]), (True, 2, [1, 1]), (True, 3, [1]), (False, 4, []), (True, 6, [])],
)
def test_titles_earn_at_most_four_a_day(won_belt, earned_today, points):
    assert list(title_points(won_belt, earned_today).values()) == points


def test_the_daily_cup_earns_a_point_a_match_and_three_more_but_none_for_a_draw(clock):
    enter(today().cup, Ann=QUICK, Bob=SLOW, Cat=SLOW, Dan=SLOW)
    clock.play(3)
    assert table() == [("Ann", 5)]
    assert audit() == []


def test_duels_and_hosted_contests_earn_nothing(clock):
    duel()
    host(Ann=QUICK, Bob=SLOW)
    host(Format.LEAGUE, Ann=QUICK, Bob=SLOW)
    clock.play()
    assert table() == []


def test_points_count_in_the_month_of_their_hour_or_day_and_the_leader_is_crowned(clock, client):
    clock.next_day()
    puzzle = with_an_easy_boss()
    player("Ann")
    for name in "Bob", "Ann":
        answer_puzzle(player(name), puzzle, QUICK)
    enter(puzzle.cup, Ann=QUICK, Bob=SLOW)
    assert not SeasonWinner.objects.exists()
    clock.next_day()
    assert table(202611) == [("Bob", 1), ("Ann", 1)]
    assert table(202612) == [("Ann", 4)]
    assert "Bob November 2026, 1 point" in site.words(client.get("/hall-of-fame/"))
    assert "The November 2026 season" in client.get("/players/Bob/").text
    assert "The winner Bob, with 1 point" in site.words(client.get("/season/?month=202611"))
    said = site.words(client.get("/season/", {"player": player("Ann").pk}))
    assert "Ann titles 0 · cups 4 · puzzles 0 4" in said
    assert "Won the daily cup" in said
    assert audit() == []


def test_a_season_waits_for_rounds_that_a_pause_has_stopped(clock):
    answer_puzzle(player("Bob"), with_an_easy_boss(), QUICK)
    enter(today().cup, Ann=QUICK, Bob=SLOW, Cat=SLOW)
    for hours in 2, 1, 24:
        clock.wait(hours)
        run_due_hours()
    for _ in due_work(effort=EFFORT):
        Arena.objects.update(paused=Contest.objects.filter(state="running").exists())
    assert not SeasonWinner.objects.exists()
    Arena.objects.update(paused=False)
    clock.tick()
    assert SeasonWinner.objects.get().player.username == "Ann"
    assert audit() == []


@pytest.mark.one_database
def test_title_fights_earn_points_and_a_withdrawn_gladiators_belt_stays_in_the_cabinet(clock, settings, client):
    settings.ARENA_RULES = 1  # for a title fight every hour
    hers = enter_a_ladder()
    clock.next_day()
    clock.play(14)
    awards = Award.objects.filter(player=hers.owner)
    assert [battle.winner for battle in Battle.objects.filter(pk__in=awards.values("source"))] == [hers] * 3
    assert list(awards.order_by("pk").values_list("feat", "points")) == [*[(Feat.TITLE_FIGHT, 1)] * 3, (Feat.BELT, 1)]
    place_order(hers, Instruction.WITHDRAW)
    clock.play()
    assert 'alt="Barbarian belt"' in client.get("/players/Ann/").text
    assert audit() == []


def test_nothing_counts_from_before_an_arena_had_contests(clock, settings):
    settings.ARENA_RULES = 1
    enter_a_ladder()
    CountedHours.objects.update(after=9, through=9)
    clock.play(8)
    assert Battle.objects.filter(kind="title").exists()
    assert table() == []
    assert audit() == []


@pytest.mark.parametrize("month", ["202613", "202612", "soon"])
def test_there_is_no_season_for_a_month_that_has_not_come(clock, client, month):
    assert client.get("/season/", {"month": month}).status_code in (400, 404)


def test_the_cabinet_counts_contests_and_names_private_ones_only_to_their_winner(clock, client):
    duel()
    duel("Bob", "Ann")
    duel("Cat", "Ann", (SLOW, QUICK))
    duel(builds=(SLOW, SLOW))
    host(Ann=QUICK, Bob=SLOW)
    host(Format.LEAGUE, Ann=QUICK, Bob=SLOW)
    enter(today().cup, Ann=QUICK, Bob=SLOW)
    clock.play(2)
    said = site.words(client.get("/players/Ann/"))
    assert "1 daily cup 1 hosted cup 1 league Duels W–L–D2–1–1" in said
    assert "Office Cup" not in said
    assert "Office Cup" in having_watched("Ann").get("/players/Ann/").text


def test_the_home_page_opens_with_what_there_is_to_do(clock):
    ann = site.signed_in(player("Ann"))
    assert "Build a gladiator to beat every boss." in site.words(ann.get("/compete/"))
    answer_puzzle(player("Ann"), with_an_easy_boss(), QUICK)
    enter(today().cup, Ann=QUICK)
    challenge("Bob", "Ann")
    said = site.words(ann.get("/"))
    for words in "You have a duel to answer.", "99.0%. ★★★ Your streak is 1.", "You are in. It has 1 entry.":
        assert words in said
