"""Championship rounds, wherever a battle is fought or told."""

import json
from dataclasses import replace
from io import StringIO
from math import ceil

import pytest
from django.core.management import call_command
from hypothesis import given

from combat.rules import analysis
from combat.rules.engine import fight
from combat.rules.events import Outcome, Shot
from combat.rules.log_format import decode_log, encode_log
from combat.rules.odds import exact_odds
from combat.transcript import Transcript
from tests import examples, strategies

TORTOISES = (examples.build("tortoise"),) * 2


def printed(command, case, *options):
    out, paths = StringIO(), [str(examples.build_path(case[side])) for side in ("first", "second")]
    call_command(command, *paths, "--bout", "--luck", *map(str, case["luck"]), *options, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("case", examples.rows("bout_battles"), ids=lambda c: f"{c['first']}-{c['second']}-{c['seed']}")
def test_worked_bouts(case):
    told = json.loads(printed("fight", case, "--json", "--seed", str(case["seed"])))
    assert all(told[key] == case[key] for key in ("outcome", "time", "health", "shots"))
    assert told["bout"]
    assert told["rules_version"] == 2


@pytest.mark.parametrize("case", examples.rows("bout_odds"), ids=lambda c: f"{c['first']}-{c['second']}")
def test_worked_odds_of_bouts(case):
    odds = json.loads(printed("odds", case, "--json"))
    assert {key: odds[key] for key in case["odds"]} == pytest.approx(case["odds"], abs=1e-9)
    assert "A bout, with championship rounds" in printed("odds", case)


@given(strategies.builds(), strategies.builds(), strategies.seeds, strategies.luck)
def test_a_bout_is_the_ordinary_battle_for_ten_rounds_and_its_log_comes_back_whole(first, second, seed, luck):
    plain, bout = (fight(first, second, seed, luck, bout=bout).events for bout in (False, True))
    assert [event for event in bout if event.time <= 10] == [event for event in plain if event.time <= 10]
    assert decode_log(encode_log(bout), bout=True) == bout


def test_no_roll_changes_and_each_late_round_doubles_again():
    builds = (replace(TORTOISES[0], health=10**6),) * 2
    plain, bout = ([each for each in fight(*builds, 1, bout=bout).events if isinstance(each, Shot)] for bout in (0, 1))
    assert [(shot.roll, shot.stopped) for shot in bout] == [(shot.roll, shot.stopped) for shot in plain]
    assert {(ceil(was.time), now.damage / was.damage) for was, now in zip(plain, bout, strict=True) if was.hit} == {
        (number, max(2 ** (number - 10), 1)) for number in range(1, 21)
    }


def test_the_log_says_how_late_damage_comes_about():
    transcript = Transcript.fought(TORTOISES, (0, 0), 0, bout=True)
    last, text = (
        next(e for e in reversed(transcript.report.events) if isinstance(e, Shot) and e.hit),
        transcript.to_text(),
    )
    assert "\nRound 10\n" in text
    assert "\nRound 12, a championship round: damage times 4\n" in text
    assert f"{last.roll - last.damage // 32}; the round multiplies {last.damage // 32} by 32)." in text
    assert "-" not in text.replace("knock-out", "")


def test_the_damage_tables_keep_armor_and_doubling_apart():
    report = fight(*TORTOISES, 0, bout=True)
    for side, tallies in enumerate(analysis.tallies(TORTOISES, report)):
        rolled = sum(event.roll for event in report.events if isinstance(event, Shot) and event.fighter == side)
        assert sum(each.damage - each.from_championship_rounds + each.stopped for each in tallies) == rolled
        assert min(each.stopped for each in tallies) > 0 < sum(each.from_championship_rounds for each in tallies)


def test_the_curve_starts_at_the_bouts_odds():
    report = fight(*TORTOISES, 0, bout=True)
    curve = analysis.chances(TORTOISES, analysis.moments(TORTOISES, (0, 0), report), report.outcome, bout=True)
    end, start = next(curve), next(curve)
    assert report.outcome == Outcome.SECOND
    assert end.second == 1
    assert start.first == exact_odds(*TORTOISES, bout=True).first > 0.4
