import pytest

from combat.rules.events import Outcome
from combat.rules.mechanics import MOST_LUCK
from tests import examples
from titles.rules.classes import CLASSES, WeightClass, class_by_fights
from titles.rules.division import Pairing, bout_due, holds


@pytest.mark.parametrize("case", examples.rows("titles"), ids=lambda case: case["name"])
def test_worked_title_pictures(case):
    roster, weight_class = examples.roster_of(case), WeightClass(case["class"])
    division = roster.division(weight_class)
    bout = bout_due(division)
    assert sorted(map(chr, holds(division))) == case["expect"]["held"]
    assert (examples.lettered(bout) if isinstance(bout, Pairing) else None) == case["expect"]["bout"]
    if "outcome" not in case:
        return

    roster.record(bout, Outcome(case["outcome"]))
    title = roster.titles[weight_class]
    assert case["expect_after"] == {
        "champion": title.champion and chr(title.champion),
        "boxes": title.reign.boxes if title.reign else 0,
        "named_challenger": title.named_challenger and chr(title.named_challenger),
        "classes": {chr(each): roster.class_of(each) for each in roster.entrants},
        "luck": {chr(each): roster.luck_of(each) for each in roster.entrants},
        "stalls": {chr(each.id): each.stalls for each in roster.entrants.values()},
        "belts": {chr(each.id): list(each.belts) for each in roster.entrants.values()},
    }


def test_class_limits():
    fights = [0, 1, 10, 11, 20, 21, 30, 31, 40, 41, 900]
    assert [class_by_fights(count).tier for count in fights] == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert [each.wins_to_contend for each in CLASSES] == [5, 10, 15, 20, 25]
    assert sum(each.luck for each in CLASSES) == MOST_LUCK
