"""Each laurel is earned, and not by a near miss, and only once though its step is killed and run again."""

from unittest.mock import patch

import pytest
from django.utils import timezone

from arena_site.laurels import awarding, deed_queries
from arena_site.laurels.deed_queries import Done
from arena_site.laurels.models import Laurel
from arena_site.laurels.rules import deeds as d
from arena_site.laurels.rules.definitions import DEFINITIONS
from arena_site.news import from_laurels
from arena_site.news.models import Item
from gladiators.rules.twists import TWISTS
from tests.contests.arenas import player
from tests.services.harness import ROOT
from titles.rules.classes import CLASSES

*LOWER, OLYMPUS, MARS = CLASSES


def win(**facts):
    return d.WonABattle(**{"chance": 0.5, "health_left": 50, "streak": 1} | facts)


def answer(**facts):
    return d.AnsweredAPuzzle(**{"score": 700, "par": 900, "stars": 2, "streak": 1} | facts)


def masters(*numbers, stars=20):
    return d.Learned(frozenset(numbers), stars)


# The deeds that just miss it, and the one more that earns it.
CASES = {
    "first-win": ([d.FellTogether()], win()),
    "long-odds": ([win(chance=0.1)], win(chance=0.0999)),
    "by-a-thread": ([win(health_left=2)], win(health_left=1)),
    "double-knock-out": ([win()], d.FellTogether()),
    "ten-running": ([win(streak=9), win(streak=9), win(streak=1)], win(streak=10)),
    "mars": ([d.MovedUp(OLYMPUS)], d.MovedUp(MARS)),
    "hunter": ([win()], win(beat_its_hunter=True)),
    "title": ([win(title_fights_that_night=1)], d.TookATitle(MARS)),
    "belt": ([d.TookATitle(MARS)], d.EarnedABelt()),
    "five-classes": ([*map(d.TookATitle, (*LOWER, OLYMPUS, OLYMPUS))], d.TookATitle(MARS)),
    "usurper": ([d.TookATitle(MARS, by_an_heir=True)], d.TookATitle(MARS, from_a_player=True)),
    "double-bill": ([win(title_fights_that_night=1)] * 2, win(title_fights_that_night=2)),
    "dynasty": ([d.TookATitle(MARS, from_a_player=True)], d.TookATitle(MARS, by_an_heir=True)),
    "right-guard": ([win(chance=0.2)], win(chance=0.2, outguessed_the_favorite=True)),
    "five-picks": ([d.MadeAPick(4), d.MadeAPick(0), d.MadeAPick(4)], d.MadeAPick(5)),
    "clean-sweep": ([d.PickedANight(2, 0), d.PickedANight(4, 1)], d.PickedANight(3, 0)),
    "duel": ([d.WonAContest("cup"), d.WonAMatch("open", 1)], d.WonAContest("duel")),
    "five-rivals": ([d.WonAMatch("open", loser) for loser in (1, 2, 3, 4, 4, None)], d.WonAMatch("open", 5)),
    "daily-cup": ([d.WonAContest("cup")], d.WonAContest("cup", is_daily=True)),
    "league": ([d.WonAContest("cup", is_daily=True)], d.WonAContest("league")),
    "every-twist": ([d.WonAMatch(key, None) for key in [*TWISTS][1:] * 2], d.WonAMatch("open", None)),
    "season": ([d.WonAContest("league")], d.WonASeason()),
    "ten-wins": ([d.FinishedARun(9, beat_par=True)], d.FinishedARun(10, beat_par=False)),
    "gauntlet-par": ([d.FinishedARun(10, beat_par=False)], d.FinishedARun(4, beat_par=True)),
    "haunting": ([d.LentAGhost(2), d.LentAGhost(2)], d.LentAGhost(3)),
    "three-stars": ([answer()], answer(stars=3)),
    "over-par": ([answer(score=900, stars=3)], answer(score=901, stars=3)),
    "streak-7": ([answer(streak=6), answer(streak=1)], answer(streak=7)),
    "streak-30": ([answer(streak=29)], answer(streak=30)),
    **{f"master-{n}": ([masters(*{1, 2, 3, 4} - {n})], masters(n)) for n in (1, 2, 3, 4)},
    "every-star": ([masters(1, 2, 3, 4, stars=71)], masters(1, 2, 3, 4, stars=72)),
}


class Killed(BaseException):
    pass


def test_every_laurel_has_a_case_and_an_emblem():
    drawings = (ROOT / "static/laurels.svg").read_text()
    assert list(CASES) == [key for key in DEFINITIONS if f'id="{key}"' in drawings] == list(DEFINITIONS)


@pytest.mark.parametrize("key", CASES)
def test_it_is_earned_and_not_by_a_near_miss_and_once(db, monkeypatch, key):
    near_miss, last = CASES[key]
    ann, done = player("Ann"), []
    monkeypatch.setattr(deed_queries, "of_seasons", lambda: done)  # read whole by every step

    def step_after(deeds, address):
        done.extend(Done(ann.pk, deed, timezone.now(), address) for deed in deeds)
        list(from_laurels.laurels_told())
        earned = Laurel.objects.filter(key=key).exclude(earned_at=None)
        return list(earned.values_list("address", flat=True)), Item.objects.filter(params__laurel=key).count()

    def killed_after(module, name, deeds):
        real = getattr(module, name)

        def dying(*args, **kwargs):
            real(*args, **kwargs)
            raise Killed

        with patch.object(module, name, dying), pytest.raises(Killed):
            step_after(deeds, "/last/")

    step_after([], "")
    assert step_after(near_miss, "/near/") == ([], 0)
    killed_after(awarding, "_award", [last])
    assert not Laurel.objects.filter(key=key).exclude(earned_at=None).exists()
    killed_after(from_laurels, "tell", [])
    assert step_after([], "") == step_after([last], "/again/") == (["/last/"], 1)
