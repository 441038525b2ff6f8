"""What is known of the coming hour that the last one's forecast leaves out: who will withdraw as it starts.

The forecast is history, which the audit checks, and most orders come after it. So pages make up the difference.
"""

from collections import Counter
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.db.models import Exists, Value

from arena_site.hourly.models import Order, Standing
from arena_site.hourly.rules.forecast import BOUTS, HELD, Next
from arena_site.hourly.rules.house import is_spent
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.rules.scoreboards import Board
from combat.models import Appearance, Hour
from combat.rules.meetings import MOST_MEETINGS, Meetings, stablemates
from gladiators.models import Gladiator
from titles.rules.eligibility import Entrant

_PLACES_READ = 30
"""Only this many places are read. A challenger further down is taken to have somebody left above it."""


class Change(StrEnum):
    """How withdrawals upset a gladiator's forecast."""

    LEAVES = "leaves"
    OPPONENT_LEAVES = "opponent_leaves"
    NOBODY_LEFT = "nobody_left"


class ComingWithdrawals:
    """The gladiators that will withdraw at the next hour.

    It costs one query, and one more for a challenger that they leave with few opponents.
    """

    def __init__(self) -> None:
        withdrawals = Order.objects.filter(hour=None, instruction=Instruction.WITHDRAW).values("gladiator")
        top = Standing.objects.filter(board=Board.OVERALL, place__lte=_PLACES_READ).annotate(is_ordered=Value(False))
        ordered = Standing.objects.filter(gladiator__in=withdrawals).annotate(is_ordered=Value(True))
        lines: list[Any] = list(top.union(ordered, all=True))
        self._top = [line for line in lines if not line.is_ordered]
        self._known = {line.gladiator_id for line in lines if line.is_ordered or _house_withdraws(line)}

    def __contains__(self, gladiator: Gladiator) -> bool:
        return gladiator.pk in self._known or (gladiator.is_house and not settings.ARENA_HOUSE)

    def change_to(self, line: Standing) -> Change | None:
        """Says how the withdrawals upset the forecast in this row of the overall board."""
        if line.gladiator_id in self._known or _house_withdraws(line):
            return Change.LEAVES
        if line.opponent_id in self._known:
            return Change.OPPONENT_LEAVES
        if line.next != Next.CHALLENGES or line.place > _PLACES_READ:
            return None
        free = [other for other in self._top if other.place < line.place and other.next not in HELD]
        staying = [other for other in free if other.gladiator_id not in self._known]
        return Change.NOBODY_LEFT if len(staying) < len(free) and not _may_meet_any(line, staying) else None


def is_at_a_standstill(last: Hour | None) -> bool:
    """Whether there are gladiators and none can fight. The house's next rookie usually mends that unasked."""
    if last is None or (settings.ARENA_HOUSE and (last.battle_count or not last.house_plays)):
        return False
    lines = Standing.objects.filter(board=Board.OVERALL)
    able = lines.filter(next__in=(*BOUTS, Next.CHALLENGES, Next.QUEUED, Next.PAIRED, Next.RESTING))
    return lines.filter(~Exists(able), place=1).exists()


def _may_meet_any(line: Standing, others: list[Standing]) -> bool:
    challenger = Entrant(line.gladiator_id, line.owner_id)
    entrants = (Entrant(other.gladiator_id, other.owner_id) for other in others)
    rivals = [other for other in entrants if not stablemates(challenger, other)]
    # With this many rivals, it has had too few battles to reach the limit on meetings with them all.
    if len(rivals) > _battles(line) // MOST_MEETINGS:
        return True
    meetings = Meetings(lambda pk: Counter(Appearance.objects.filter(gladiator=pk).values_list("opponent", flat=True)))
    return any(meetings.may_meet(challenger, rival) for rival in rivals)


def _battles(line: Standing) -> int:
    return line.wins + line.losses + line.draws


def _house_withdraws(line: Standing) -> bool:
    return line.owner_id is None and (not settings.ARENA_HOUSE or is_spent(_battles(line), line.next in HELD))
