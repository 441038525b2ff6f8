"""Puzzles with several bosses, and the calendars that set them."""

from dataclasses import replace
from datetime import date
from math import prod

import pytest

from arena_site.clubs.models import Club
from arena_site.contests.export import contest_records
from arena_site.contests.models import Contest, Puzzle
from arena_site.contests.rules import calendars, puzzles
from arena_site.contests.rules.calendars import LATEST, ONE_BOSS
from arena_site.contests.rules.trials import Trial, score_for
from arena_site.contests.services.puzzle_answers import answer_puzzle
from combat.rules.advice import rounds_to_knock_out
from combat.rules.odds import exact_odds
from combat.rules.search import lead, outcome_of
from gladiators.rules.costs import points
from gladiators.rules.twists import OPEN
from tests import site
from tests.contests.arenas import as_, audit, club, form, named, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK, SLOW, WALL, plain

MONDAY = (date(2026, 11, 30) - date(1970, 1, 1)).days


def test_a_week_rises_from_one_boss_and_every_cup_twist_comes_on_every_weekday():
    assert [LATEST.boss_count(MONDAY + day) for day in range(7)] == [1, 2, 2, 3, 3, 3, 3]
    assert len({(day % 7, LATEST.cup_twist(day).key) for day in range(14 * 14)}) == 7 * 14
    assert [LATEST.cup_twist(day).key for day in (0, 13, 14)] == ["open", "arsenal", "featherweight"]
    assert [LATEST.puzzle_twist_key(day) for day in (4, 5, 10, 11)] == [
        "healers",
        "stand-and-deliver",
        "arsenal",
        "open",
    ]
    assert ONE_BOSS.cup_twist(8).key == "open"
    assert ONE_BOSS.puzzle_twist_key(5) == "open"
    assert ONE_BOSS.boss_count(1) == 1


@pytest.mark.parametrize("day", range(11))
def test_a_setting_is_legal_and_its_par_is_against_every_boss(day):
    twist = puzzles.with_budget(LATEST.puzzle_twist_key(day))
    setting = outcome_of(puzzles.setting(twist, LATEST.boss_count(day), f"secret {day}", effort=8))
    assert len(setting.bosses) == LATEST.boss_count(day)
    assert all(map(OPEN.allows, setting.bosses))
    assert twist.allows(setting.par_build)
    assert points(setting.par_build) <= 640 < min(map(points, setting.bosses))
    chance = prod(exact_odds(setting.par_build, boss, bout=True).first for boss in setting.bosses)
    assert setting.par == min(score_for(chance), 950)


@pytest.mark.parametrize(("pars", "used"), [([100, 500, 900], 500), ([100, 400, 300, 200, 0, 900], 400)])
def test_sets_are_drawn_until_par_is_fair_and_five_at_most(monkeypatch, pars, used):
    def one_set(*_):
        yield
        return puzzles.Setting((SLOW,), QUICK, pars.pop(0))

    monkeypatch.setattr(puzzles, "_one_set", one_set)
    assert outcome_of(puzzles.setting(OPEN, 1, "secret")).par == used
    assert pars == [900]


def test_a_later_boss_beats_the_answer_to_the_one_before(monkeypatch):
    answers, answer = [], Trial.answer

    def noted(*args, **kwargs):
        answers.append((yield from answer(*args, **kwargs)))
        return answers[-1]

    monkeypatch.setattr(Trial, "answer", noted)
    monkeypatch.setattr(puzzles, "MOST_SETS", 1)
    setting = outcome_of(puzzles.setting(puzzles.with_budget("open"), 2, "secret", effort=240))
    assert lead(setting.bosses[1], answers[:1], bout=True) > 0.3


def test_the_panel_names_the_trouble_and_at_no_chance_still_shows_a_build_getting_warmer(clock, client):
    giant = plain("Giant", 3, 40, 400)
    Puzzle.objects.update(bosses_data=[each.to_data() for each in (SLOW, giant, named(SLOW, "Last"))])
    weak, stronger = (
        client.post("/puzzle/1/answer/odds/", form(plain("Mine", 2, power, 1)), headers=site.HTMX) for power in (25, 50)
    )
    assert "Giant Hardest 0% 7.8 0.3" in site.words(weak)
    assert "Rounds to a knock-out: you 4.0, boss 0.3" in site.words(stronger)
    assert weak.context["odds"]["score"] == 0
    assert stronger.context["odds"]["score"] == 0
    assert rounds_to_knock_out(SLOW, replace(WALL, regeneration=2000)) is None
    assert 10 < rounds_to_knock_out(giant, replace(SLOW, health=100, regeneration=200)) < 13


def test_a_kept_answer_is_played_against_each_boss_to_its_owner_alone(clock, client):
    answer_puzzle(player("Ann"), with_an_easy_boss(), named(QUICK, "Secret Plan"))
    pages = [as_("Ann").get(f"/puzzle/1/fights/{number}/") for number in (1, 3, 4)]
    assert [page.status_code for page in pages] == [200, 200, 404]
    assert "Your score is your chance to win, however this fight goes. On to boss 2" in site.words(pages[0])
    assert "On to boss" not in pages[1].text
    assert "og:image" not in pages[1].text
    assert as_("Ann").get(f"{pages[1].context['replay'].url}log.txt").text.count("Last Boss")
    for other in client, as_("Bob"):
        assert "Secret Plan" not in other.get("/puzzle/1/fights/1/", follow=True).text


def test_the_audit_checks_every_boss_and_programs_get_them_all(clock, client):
    clock.calendar = LATEST
    clock.next_day()
    clock.next_day()
    puzzle = today()
    assert puzzle.twist_key == "heavy-hands"
    assert len(puzzle.bosses) == 2
    assert puzzle.cup.twist_key == "heavy-hands"
    answer_puzzle(player("Ann"), puzzle, puzzle.par_build)
    clock.next_day()
    (*_, exported), answered = contest_records(), client.get("/api/v1/puzzle", {"number": puzzle.pk}).json()
    for each in exported, answered:
        assert each["bosses"] == puzzle.bosses_data
        assert each["boss"] == puzzle.bosses_data[0]
    assert audit() == []
    Puzzle.objects.filter(pk=puzzle.pk).update(bosses_data=[puzzle.bosses_data[0], SLOW.to_data()])
    assert any("answer" in each for each in audit())
    Puzzle.objects.filter(pk=puzzle.pk).update(bosses_data=puzzle.bosses_data[:1])
    assert f"{puzzle} has not as many bosses as its day calls for." in audit()


def test_a_weekly_league_goes_on_from_its_last_twist(clock):
    office = club("Ann")
    Club.objects.update(has_weekly_league=True, leagues_opened=8)
    clock.play()
    Contest.objects.filter(club=office).update(twist_key="featherweight")
    clock.wait(24 * 7)
    clock.tick()
    assert office.contests.latest("pk").twist_key == "one-trick"
    assert [calendars.twist_after(key).key for key in ("healers", "arsenal")] == ["stand-and-deliver", "open"]
