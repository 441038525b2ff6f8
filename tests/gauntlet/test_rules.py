from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena_site.gauntlet.rules import drawing, scores
from arena_site.gauntlet.rules.appearance import dressed
from arena_site.gauntlet.rules.drawing import DrawnDay, PastRun, draw_day, draw_track
from arena_site.gauntlet.rules.gifts import PILES, Gift, Obstacle, Runner, draw_offer, draw_opening
from arena_site.gauntlet.rules.tracks import CannotTake, Fight, Track, best_of, chances_of, open_choices
from arena_site.gauntlet.rules.verdicts import best_choices, verdict
from arena_site.gauntlet.rules.wording import effect_of, name_of, refusal_for
from combat.rules.events import Outcome
from combat.rules.search import outcome_of
from gladiators.rules.build import AttackClass, AttackType
from gladiators.rules.costs import points
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate
from tests.gauntlet.runs import BODY_GIFTS, CASES, PAR_CHOICES

TRACK = Track.from_data(CASES[0])
OPENING = Runner(TRACK.opening)
MENTAL_PSI = AttackClass.MENTAL, AttackType.PSI


def after(*keys):
    runner = OPENING
    for key in keys:
        runner = runner.given(Gift(key))
    return runner


@pytest.mark.parametrize("case", CASES)
def test_the_worked_cases(case):
    track, expected = Track.from_data(case), case["expect"]
    drawn, choices = DrawnDay.of(track), expected["choices"]
    assert list(drawn.par_choices) == choices
    assert drawn.par == pytest.approx(expected["par"], abs=1e-8)
    for step in range(10):
        assert list(track.chances_after(choices[:step])) == pytest.approx(expected["chances"][step], abs=2e-9)
        assert track.runner_after(choices[: step + 1]).build.health == expected["health"][step]
    last = track.runner_after(choices)
    assert (last.build.to_data(), last.luck) == (expected["build"], expected["luck"])


@given(st.integers(0, 10**9), st.lists(st.integers(0, 2), min_size=10, max_size=10))
def test_any_run_of_choices_ends_in_a_legal_build_of_720_points(seed, wishes):
    rng = Random(seed)
    runner = Runner(draw_opening(rng, "Kid Anvil"))
    assert (points(runner.build), runner.build.health) == (240, 96)
    assert len({(each.attack_class, each.attack_type) for each in runner.build.attacks}) == 2
    for number, wish in enumerate(wishes, 1):
        offer = draw_offer(rng)
        allowed = open_choices(runner, offer)
        assert 1 in allowed
        runner = runner.given(offer[wish if wish in allowed else 1])
        assert points(runner.build) == 240 + 48 * number
    build = dressed(runner.build)
    assert validate(build.to_data(), twist=OPEN) == build
    assert points(build) == 720


@pytest.mark.parametrize(
    ("keys", "obstacle"),
    [
        (["haymaker"], None),
        (["haymaker"] * 2, Obstacle.SPEED),
        (["flurry"] * 2, Obstacle.POWER),
        (["speed"] * 9, None),
        (["speed"] * 10, Obstacle.HEALTH),
        (["luck"] * 7, None),
        (["luck"] * 8, Obstacle.LUCK),
    ],
)
def test_a_gift_that_would_leave_too_little_or_too_much_cannot_be_taken(keys, obstacle):
    assert after(*keys).obstacle == obstacle


def test_a_track_refuses_a_gift_that_cannot_be_taken_or_is_not_on_offer():
    track = replace(TRACK, offers=((Gift("speed"), Gift("armor"), Gift("haymaker")),) * 10)
    assert track.chances_after([2])[2] is None
    for choice in 2, 3, -1:
        with pytest.raises(CannotTake):
            track.fight_after([2], choice, seed=1)


def test_retraining_changes_every_attack_and_an_extra_one_comes_last():
    retrained, longer = (OPENING.given(Gift(key, MENTAL_PSI)).build for key in ("retrain", "attack"))
    assert [(each.attack_class, each.attack_type) for each in retrained.attacks] == [MENTAL_PSI] * 2
    assert longer.attacks == (*TRACK.opening.attacks, replace(retrained.attacks[0], name="Move 3"))


def test_every_gift_is_drawn_evenly_and_has_its_words():
    rng = Random(1)
    gifts = [gift for _ in range(9000) for gift in draw_offer(rng)]
    counts = Counter(gift.key for gift in gifts)
    for pile in PILES:
        assert [counts[key] for key in pile] == pytest.approx([9000 / len(pile)] * len(pile), rel=0.1)
    assert len({(name_of(gift), effect_of(gift)) for gift in gifts}) == len(set(gifts)) == 14 + 2 * 6
    assert len(set(map(refusal_for, Obstacle))) == 4


def test_among_chances_that_are_all_but_equal_the_first_is_best():
    assert best_of((None, 0.5, 0.5 + 5e-10)) == 1
    assert best_of((0.5, None, 0.5 + 2e-9)) == 2


def test_a_gladiator_keeps_its_look_and_its_attacks_names_as_it_grows():
    young, old = (dressed(TRACK.runner_after(PAR_CHOICES[:step], "Kid Anvil").build) for step in (0, 10))
    assert young.look == old.look
    assert [each.name for each in old.attacks[:2]] == [each.name for each in young.attacks]


def test_each_of_the_houses_ghosts_has_the_points_of_its_fight():
    track = draw_track(Random(3), {})
    assert [points(each.runner.build) for each in track.ghosts] == list(range(288, 721, 48))
    assert {each.owner for each in track.ghosts} == {None}
    assert Track.from_data(track.to_data()) == track


@pytest.mark.parametrize(("players", "expected"), [(1, 2), (2, 4), (5, 6)])
def test_up_to_six_ghosts_are_players_and_two_of_one_player(players, expected):
    runs = [PastRun(owner, f"Of {owner}", TRACK, each) for owner in range(1, players + 1) for each in (BODY_GIFTS,) * 3]
    drawn = outcome_of(draw_day(Random(players), runs))
    lent = {step: ghost for step, ghost in enumerate(drawn.track.ghosts) if ghost.owner}
    assert len(lent) == expected
    assert max(Counter(ghost.owner for ghost in lent.values()).values()) == 2
    for step, ghost in lent.items():
        assert ghost.runner == TRACK.runner_after(BODY_GIFTS[: step + 1], f"Of {ghost.owner}")


@pytest.mark.parametrize(("pars", "kept"), [([9.1, 5.9, 6, 7.5], 6), ([2, 9.9, 5, 9.2, 3, 4, 10, 5.5, 7.5], 9.2)])
def test_a_day_is_drawn_again_until_its_par_is_fair_or_eight_times(monkeypatch, pars, kept):
    left = iter(pars)
    monkeypatch.setattr(drawing, "draw_track", lambda *_: TRACK)
    monkeypatch.setattr(DrawnDay, "of", lambda track: DrawnDay(track, (), next(left)))
    assert outcome_of(draw_day(Random(1), [])).par == kept


def fought(choice, *chances, outcome=Outcome.FIRST):
    return Fight(choice, 0, outcome, chances)


def test_the_squares_tell_wins_losses_draws_and_what_is_left():
    fights = [fought(0, 0.5, 0, 0, outcome=each) for each in Outcome]
    assert scores.squares(fights) == "🟩🟥🟨🟨" + "⬜" * 6
    assert (scores.wins_in(fights), scores.expected_wins_in(fights)) == (1, 2)


def test_the_choice_that_mattered_most_is_furthest_from_the_best_of_the_others():
    good, bad, forced = fought(0, 0.9, 0.5, 0), fought(2, 0.1, 0.8, 0.3), fought(1, None, 1, None)
    assert scores.step_that_mattered_most([forced, good, bad]) == 2
    assert scores.step_that_mattered_most([forced, good, fought(0, 0.5, 0.6, 0)]) == 1


def test_choosing_as_par_does_is_not_beating_it():
    assert not scores.beats_par(7.5 + 1e-9, 7.5)
    assert scores.beats_par(7.501, 7.5)


def verdict_on(keys, ghost, choice=0, before=OPENING):
    offer = tuple(map(Gift, keys))
    return verdict(before, offer, ghost, fought(choice, *chances_of(before, offer, ghost)))


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            ["defense", "speed", "toughness"],
            "Speed was best here, since you deal about 100 damage a round with it, and 50 with Defense.",
        ),
        (
            ["accuracy", "resistance", "toughness"],
            "Resistance was best here, since you take about 8 damage a round with it, and 50 with Accuracy.",
        ),
        (
            ["accuracy", "health", "toughness"],
            "Health was best here, since it leaves you 144 Health, and Accuracy leaves 105.",
        ),
    ],
)
def test_the_verdict_sets_the_best_gift_against_the_one_taken(keys, sentence):
    assert verdict_on(keys, after("health")) == sentence


def test_it_knows_when_healing_or_luck_was_the_reason():
    armored, dodging = after("resistance"), after("defense", "defiance")
    healing = verdict_on(["health", "regeneration"], after("health", "resistance", "health"), before=armored)
    assert healing == "Regeneration was best here, since you heal 20 a round with it, against about 8 damage."
    retrying = verdict_on(["health", "luck"], dodging, before=after("health"))
    assert retrying == "Luck dice was best here, since this opponent dodges, and you get 2 second tries with it."


def test_it_says_so_when_there_was_nothing_to_choose_between():
    offer = tuple(map(Gift, ["speed", "armor", "luck"]))
    said = [
        verdict(OPENING, offer, OPENING, fought(1, *each)) for each in ([1] * 3, [0] * 3, [0.5] * 3, [None, 1, None])
    ]
    assert [each.split(" here")[0] for each in said[:3]] == [
        "Any gift that you could take would have done",
        "No gift was enough",
        "No gift stood out",
    ]
    assert said[3] == "Full armor was the only gift that you could take."


def test_a_gift_that_shows_the_same_chance_as_the_best_is_as_good():
    assert best_choices(fought(2, 0.2, 0.9999, 0.998)) == [2, 1]
    assert best_choices(fought(2, 0.2, 0.996, 0.994)) == [1]


@pytest.mark.parametrize("case", CASES)
def test_every_verdict_is_one_sentence_that_names_the_best_and_blames_nobody(case):
    track, choices = Track.from_data(case), case["expect"]["choices"]
    for step, (offer, ghost) in enumerate(zip(track.offers, track.ghosts, strict=True)):
        fight = fought(1, *case["expect"]["chances"][step])
        said = verdict(track.runner_after(choices[:step]), offer, ghost.runner, fight)
        assert said.count(".") == 1
        assert "mistake" not in said
        assert "was best" not in said or said.startswith(name_of(offer[best_choices(fight)[0]]))
