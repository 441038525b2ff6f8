import pytest

from combat.rules.events import Outcome
from combat.rules.mechanics import MOST_LUCK
from tests import examples
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.division import Pairing, bout_due, holds


@pytest.mark.parametrize("case", examples.rows("titles"), ids=lambda case: case["name"])
def test_worked_title_pictures(case):
    league, weight_class = examples.league_of(case), WeightClass(case["class"])
    division = league.division(weight_class)
    bout = bout_due(division)
    assert sorted(map(chr, holds(division))) == case["expect"]["held"]
    assert (examples.lettered(bout) if isinstance(bout, Pairing) else None) == case["expect"]["bout"]
    if "outcome" not in case:
        return

    league.record(bout, Outcome(case["outcome"]))
    title = league.titles[weight_class]
    assert case["expect_after"] == {
        "champion": title.champion and chr(title.champion),
        "boxes": title.reign.boxes if title.reign else 0,
        "named_challenger": title.named_challenger and chr(title.named_challenger),
        "classes": {chr(each): league.class_of(each) for each in league.entrants},
        "luck": {chr(each): league.luck_of(each) for each in league.entrants},
        "stalls": {chr(each.id): each.stalls for each in league.entrants.values()},
        "belts": {chr(each.id): list(each.belts) for each in league.entrants.values()},
    }


def test_class_limits():
    fights = [0, 1, 10, 11, 20, 21, 30, 31, 40, 41, 900]
    assert [class_by_fights(count).tier for count in fights] == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert [each.wins_to_contend for each in CLASSES] == [5, 10, 15, 20, 25]
    assert sum(each.luck for each in CLASSES) == MOST_LUCK
