from statistics import fmean

import pytest
from django.utils.text import slugify

from arena_site.hourly.rules.house import FOUNDERS, house_builds
from combat.rules.odds import exact_odds
from gladiators.rules.costs import BUDGET, points
from gladiators.rules.starters import STARTERS
from gladiators.rules.twists import OPEN
from gladiators.rules.validation import validate

each_starter = pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.key)


def test_keys_are_distinct_slugs():
    assert len({starter.key for starter in STARTERS}) == len(STARTERS)
    assert all(starter.key == slugify(starter.key) for starter in STARTERS)


@each_starter
def test_a_starter_is_legal_and_spends_the_whole_budget(starter):
    assert validate(starter.build.to_data(), twist=OPEN) == starter.build
    assert points(starter.build) == BUDGET


@each_starter
@pytest.mark.parametrize("seed", range(3))
def test_a_starter_holds_its_own_against_the_house_without_ruling_it(starter, seed):
    assert (
        0.4 < fmean(exact_odds(starter.build, house, bout=False).first for house in house_builds(seed, FOUNDERS)) < 0.7
    )


@each_starter
def test_every_starter_is_the_underdog_against_another(starter):
    matchups = [exact_odds(starter.build, other.build, bout=False) for other in STARTERS if other is not starter]
    assert any(odds.second > odds.first for odds in matchups)
