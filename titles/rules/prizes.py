"""What a fighter stands to win in a title fight."""

from enum import Enum

from gladiators.rules.translation import gettext, gettext_noop
from titles.rules.eligibility import BOXES


class Stake(Enum):
    FIRST_TITLE = gettext_noop("A win earns its first title.")
    ANOTHER_TITLE = gettext_noop("A win earns it another title.")
    SECOND_BOX = gettext_noop("This would be its second title win. The third earns the belt.")
    BELT = gettext_noop("A win earns the belt, for life.")
    DEFENSE = gettext_noop("A win keeps the title.")

    @property
    def sentence(self) -> str:
        return gettext(self.value)


def prize_for_a_challenger(has_reigned: bool) -> Stake:
    return Stake.ANOTHER_TITLE if has_reigned else Stake.FIRST_TITLE


def prize_for_a_champion(title_wins: int, has_the_belt: bool) -> Stake:
    if has_the_belt:
        return Stake.DEFENSE
    return Stake.BELT if title_wins + 1 >= BOXES else Stake.SECOND_BOX
