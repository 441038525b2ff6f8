"""Who meets whom, and who wins, with no database."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena_site.contests.rules import formats, matches
from arena_site.contests.rules.formats import Format
from arena_site.contests.rules.matches import Game, Match
from combat.rules.engine import fight
from combat.rules.events import Outcome
from combat.rules.odds import exact_odds
from tests import examples, strategies
from tests.hourly.arenas import QUICK, SLOW

FIRST, SECOND, NEITHER = (Game(0, each) for each in (Outcome.FIRST, Outcome.SECOND, Outcome.TIMEOUT))
RESULTS = [(FIRST, FIRST), (SECOND, SECOND), (FIRST, SECOND, SECOND), (FIRST, SECOND, NEITHER, NEITHER, NEITHER)]


def played(kind, entries, result_of):
    so_far = []
    while due := formats.next_round(kind, entries, so_far):
        so_far += [Match(match.round, match.slot, *match.places, result_of(match)) for match in due]
    return so_far


@pytest.mark.parametrize(
    "sizes",
    [[*range(2, 70), 511, 512, 513, 1023, 1024], pytest.param(range(70, 1025), marks=pytest.mark.slow)],
    ids=["small and edges", "the rest"],
)
def test_a_cup_of_any_size_has_one_winner_and_nobody_fights_after_losing(sizes):
    rng = Random(1)
    for entries in sizes:
        fought, out = played(Format.CUP, entries, lambda match: rng.choice(RESULTS)), set()
        for match in fought:
            assert out.isdisjoint(match.places)
            out |= set(match.places) - {match.goes_through}
        (winner,) = set(range(entries)) - out
        assert formats.winner_among(formats.final_ranks(Format.CUP, entries, fought)) == winner
        assert max(Counter((match.round, place) for match in fought for place in match.places).values()) == 1


def test_the_first_drawn_get_the_byes_and_later_rounds_pair_neighbours():
    fought = played(Format.CUP, 6, lambda match: (SECOND, SECOND))
    assert [(match.round, *match.places) for match in fought] == [(1, 2, 3), (1, 4, 5), (2, 0, 1), (2, 3, 5), (3, 1, 5)]
    assert formats.final_ranks(Format.CUP, 6, fought) == [3, 2, 5, 3, 5, 1]


@pytest.mark.parametrize("entries", range(2, 33))
def test_in_a_league_every_pair_meets_once_and_nobody_twice_in_a_round(entries):
    fought = played(Format.LEAGUE, entries, lambda match: (FIRST, FIRST))
    assert sorted(match.places for match in fought) == list(combinations(range(entries), 2))
    assert max(Counter((match.round, place) for match in fought for place in match.places).values()) == 1
    assert fought[-1].round == (entries if entries % 2 else entries - 1)


def test_the_table_goes_by_points_then_games_then_the_lot():
    results = {(0, 1): RESULTS[2], (0, 2): RESULTS[0], (1, 2): RESULTS[1]}
    rows = formats.table(3, played(Format.LEAGUE, 3, lambda match: results[match.places]))
    assert [(row.place, row.points, row.difference) for row in rows] == [(0, 3, 1), (2, 3, 0), (1, 3, -1)]
    level = played(Format.LEAGUE, 3, lambda match: RESULTS[3])
    assert [(row.place, row.points) for row in formats.table(3, level)] == [(0, 2), (1, 2), (2, 2)]


def test_a_drawn_final_goes_to_the_one_drawn_earlier_and_a_drawn_duel_to_nobody():
    for kind, winner in (Format.CUP, 0), (Format.DUEL, None):
        assert formats.winner_among(formats.final_ranks(kind, 2, played(kind, 2, lambda match: RESULTS[3]))) == winner


@given(st.integers(2, 1024))
def test_with_even_matches_a_place_wins_the_cup_as_often_as_any_other_but_for_its_bye(entries):
    """A place's chance halves with each match that it must win."""
    place = Random(entries).randrange(entries)
    fought = played(Format.CUP, entries, lambda match: RESULTS[match.second == place])
    has_a_bye = place < 2 ** (entries - 1).bit_length() - entries
    assert sum(place in match.places for match in fought) == (entries - 1).bit_length() - has_a_bye


def test_the_lot_gives_every_order_alike():
    orders = Counter(tuple(formats.in_order_of_lot([7, 8, 9, 10], f"secret {each}")) for each in range(4800))
    chi_square = sum((orders[order] - 200) ** 2 / 200 for order in permutations([7, 8, 9, 10]))
    assert chi_square < 49.7  # one in a thousand, with 23 degrees of freedom


def test_the_first_fighter_of_a_match_has_no_edge():
    build = examples.build("duelist")
    winners = Counter(matches.fought(Match(1, 1, 0, 1), build, build, f"secret {each}").winner for each in range(400))
    assert abs(winners[0] - winners[1]) < 3.3 * (winners[0] + winners[1]) ** 0.5


@given(strategies.builds(3), strategies.builds(3), st.text(max_size=8))
def test_a_match_is_bouts_until_one_has_two_or_five_are_fought(first, second, secret):
    match = matches.fought(Match(1, 1, 0, 1), first, second, secret)
    assert [fight(first, second, game.seed, bout=True).outcome for game in match.games] == [
        game.outcome for game in match.games
    ]
    assert max(matches.score_of(match.games[:-1])) < 2
    assert max(match.score) == 2 or len(match.games) == 5
    assert len({game.seed for game in match.games}) == len(match.games) <= 5


def test_the_chances_of_a_match():
    assert matches.match_chances(exact_odds(QUICK, SLOW, bout=True)) == pytest.approx((1, 0))
    assert matches.match_chances(exact_odds(SLOW, SLOW, bout=True)) == pytest.approx((0, 0))
    game = replace(exact_odds(SLOW, SLOW, bout=False), first=0.6, second=0.4, double_knockout=0, timeout=0)
    assert matches.match_chances(game) == pytest.approx((0.648, 0.352))
