"""What a fighter stands to win in a title fight."""

from enum import Enum

from titles.rules.standing import BOXES


class Prize(Enum):
    FIRST_TITLE = "a first title"
    ANOTHER_TITLE = "another title"
    SECOND_BOX = "a second box"
    BELT = "the belt, for life"
    DEFENSE = "one more defense"


def prize_for_a_challenger(has_reigned: bool) -> Prize:
    return Prize.ANOTHER_TITLE if has_reigned else Prize.FIRST_TITLE


def prize_for_a_champion(title_wins: int, has_the_belt: bool) -> Prize:
    if has_the_belt:
        return Prize.DEFENSE
    return Prize.BELT if title_wins + 1 >= BOXES else Prize.SECOND_BOX
