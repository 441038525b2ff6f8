from dataclasses import replace

import pytest

from arena_site.contests.models import Answer, Award
from arena_site.contests.rules import trials
from arena_site.contests.services.puzzle_answers import answer_puzzle
from arena_site.hourly.models import Arena
from gladiators.rules.twist_fitting import starters_for
from tests import site
from tests.contests.arenas import audit, form, named, player, today, with_an_easy_boss
from tests.hourly.arenas import QUICK, SLOW, plain

ACCOUNT = {"username": "Newcomer", "password1": site.PASSWORD, "password2": site.PASSWORD}
DEARER = replace(QUICK, health=50)


@pytest.fixture
def puzzle(clock):
    return with_an_easy_boss()


def answer(name, build):
    return site.signed_in(player(name)).post(f"/puzzle/{today().pk}/answer/", form(build), follow=True)


@pytest.mark.parametrize(("chance", "score"), [(0, 0), (0.29, 290), (0.61299, 612), (0.9899, 989), (1, 990)])
def test_a_score_is_rounded_down_and_at_most_99(chance, score):
    assert trials.score_for(chance) == score


def test_stars_come_at_thirds_of_par():
    assert [trials.stars_for(score, 950) for score in (316, 317, 633, 634, 949, 950)] == [0, 1, 1, 2, 2, 3]


def test_a_visitor_sees_the_bosses_and_the_exact_chance_and_signing_up_keeps_the_score_and_plays_it(puzzle, client):
    said = site.words(client.get("/puzzle/"))
    assert "Beat them all with only 640 points." in said
    assert "Big Boss Middle Boss Last Boss ★☆☆ 31.7% ★★☆ 63.4% ★★★ 95.0% par" in said
    assert "99.0% ★★★" in site.words(client.post("/puzzle/1/answer/odds/", form(QUICK), headers=site.HTMX))
    sign_up = client.post("/puzzle/1/answer/", form(QUICK)).url
    assert "Boss 1 of 3: Quick vs Big Boss" in site.words(client.post(sign_up, ACCOUNT, follow=True))
    said = site.words(client.get("/puzzle/"))
    assert "Your best: 99.0% ★★★ 1st place" in said
    assert "The Arena, puzzle 1: 🟩🟩🟩 ★★★ 99.0%, par 95.0%. http://testserver/puzzle/" in said


def test_it_opens_on_the_ready_made_build_that_does_best(clock, client):
    trial = today().trial
    chances = [trial.chance(starter.build) for starter in starters_for(trial.twist)]
    assert min(chances) < max(chances)
    for _ in range(3):
        assert trial.chance(client.get("/puzzle/").context["sheet"].review.build) == max(chances)


def test_641_points_are_too_many(puzzle):
    assert "1 over" in site.words(answer("Ann", plain("Big", 2, 1, 585)))
    assert not Answer.objects.exists()


def test_the_best_answer_counts_and_a_worse_one_is_told_so(puzzle):
    for build in SLOW, DEARER, QUICK:
        assert "is saved" in site.words(answer("Ann", build))
    page = answer("Ann", named(DEARER, "Worse"))
    assert "It does not beat your best, which is 99.0% with 57 points." in site.words(page)
    assert 'value="Worse"' in page.text
    assert Answer.objects.get().build == QUICK
    assert Award.objects.count() == 1
    assert audit() == []


def test_the_board_goes_by_score_then_fewer_points_then_the_earlier(puzzle):
    builds = {"Ann": SLOW, "Bob": DEARER, "Cat": QUICK, "Dan": QUICK}
    answers = [answer_puzzle(player(name), puzzle, build) for name, build in builds.items()]
    assert [each.owner.username for each in puzzle.answers.ranked()] == ["Cat", "Dan", "Bob", "Ann"]
    assert [Answer.objects.ahead_of(each).count() for each in answers] == [3, 2, 0, 1]


def test_an_answer_after_the_day_ends_counts_for_neither_day(puzzle, clock):
    clock.next_day()
    page = site.signed_in(player("Ann")).post("/puzzle/1/answer/", form(QUICK))
    assert "Puzzle 1 has ended, so that answer did not count." in site.words(page)
    assert not Answer.objects.exists()


def streaks_after(**builds):
    return [answer_puzzle(player(name), with_an_easy_boss(), build).streak for name, build in builds.items()]


def test_a_streak_needs_a_star_in_each_puzzle_and_outlasts_a_pause(puzzle, clock):
    assert streaks_after(Ann=QUICK, Bob=QUICK, Cat=QUICK) == [1, 1, 1]
    clock.next_day()
    assert "Your streak is 1 puzzle." in site.words(site.signed_in(player("Ann")).get("/puzzle/"))
    assert streaks_after(Ann=QUICK, Bob=SLOW) == [2, 0]
    clock.play(11)
    Arena.objects.update(paused=True)
    clock.wait(24 * 5)
    Arena.objects.update(paused=False)
    clock.next_day()
    assert streaks_after(Ann=QUICK, Bob=QUICK, Cat=QUICK) == [3, 1, 1]
    assert "Best puzzle streak3" in site.words(site.signed_in(player("Bob")).get("/players/Ann/"))
    assert audit() == []


def test_a_puzzle_in_which_fewer_than_twelve_hours_ran_can_add_to_a_streak_and_ends_none(puzzle, clock):
    streaks_after(Ann=QUICK, Bob=QUICK, Cat=QUICK)
    clock.next_day()
    streaks_after(Ann=QUICK, Bob=SLOW)
    clock.play(10)
    clock.next_day()
    cat = site.signed_in(player("Cat"))
    assert "Your streak is 1 puzzle." in site.words(cat.get("/puzzle/"))
    assert "Your streak is 1." in site.words(cat.get("/"))
    assert streaks_after(Ann=QUICK, Bob=QUICK, Cat=QUICK) == [3, 2, 2]
    assert audit() == []


def test_a_past_puzzle_tells_the_streak_of_its_own_day_and_links_to_itself(puzzle, clock):
    streaks_after(Ann=QUICK)
    clock.next_day()
    streaks_after(Ann=QUICK)
    said = site.words(site.signed_in(player("Ann")).get("/puzzle/1/"))
    assert "On its day, that made 1 puzzle in a row with a star." in said
    assert "Your streak is" not in said
    assert "http://testserver/puzzle/1/" in said


def test_yesterdays_answers_open_in_the_builder_against_their_own_boss(puzzle, clock, client):
    answer("Ann", named(QUICK, "Neat Trick"))
    clock.next_day()
    link = client.get("/puzzle/").text.split("Neat Trick")[1].split('href="')[1].split('"')[0]
    opened = client.get(link)
    assert opened.context["sheet"].review.build == named(QUICK, "Neat Trick")
    assert "Big Boss" in site.words(opened)
    assert "House Answer" in client.get("/puzzle/1/").text


def test_advice_counts_from_the_puzzles_own_budget(puzzle, client):
    page = client.post("/puzzle/1/answer/odds/", form(plain("Big", 2, 1, 580)), headers=site.HTMX)
    assert "4 points are unspent" in page.text
