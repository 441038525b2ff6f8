"""What is known of the coming hour that the last one's forecast leaves out: who will withdraw as it starts.

The forecast is history, which the audit checks, and most orders come after it. So pages make up the difference.
"""

from collections.abc import Collection
from enum import StrEnum

from django.conf import settings
from django.db.models import BooleanField, Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, GreaterThanOrEqual

from arena_site.hourly.models import Order, Standing
from arena_site.hourly.rules.forecast import BOUTS, HELD, Next
from arena_site.hourly.rules.house import CAREER_BATTLES
from arena_site.hourly.rules.orders import Instruction
from arena_site.hourly.rules.scoreboards import Board
from combat.models import Appearance
from combat.rules.meetings import MOST_MEETINGS
from gladiators.models import Gladiator


class Change(StrEnum):
    """How withdrawals upset a gladiator's forecast."""

    LEAVES = "leaves"
    OPPONENT_LEAVES = "opponent_leaves"
    NOBODY_LEFT = "nobody_left"


class Leavers:
    """Those ordered out. It leaves aside the house's veterans, since one that has a bout is held, and stays."""

    def __init__(self) -> None:
        self._ordered = set(_withdrawals().values_list("gladiator", flat=True))

    def __contains__(self, gladiator: Gladiator) -> bool:
        return gladiator.pk in self._ordered or (gladiator.is_house and not settings.ARENA_HOUSE)


def changes_to_forecasts(gladiators: Collection[Gladiator]) -> dict[int, Change]:
    """One query, however many they are. The database stops at the first opponent that it finds for each."""
    opponent_leaving = Standing.objects.of_bout_opponent().filter(_leaves())
    change = Case(
        When(~Q(board=Board.OVERALL), then=Value("")),
        When(_leaves(), then=Value(Change.LEAVES.value)),
        When(Q(next__in=BOUTS) & Exists(opponent_leaving), then=Value(Change.OPPONENT_LEAVES.value)),
        When(Q(next=Next.CHALLENGES) & ~Exists(_opponents_left()), then=Value(Change.NOBODY_LEFT.value)),
        default=Value(""),
    )
    rows = Standing.objects.filter(gladiator__in=gladiators).annotate(change=change)
    return {gladiator: Change(found) for gladiator, found in rows.values_list("gladiator", "change") if found}


def _withdrawals() -> QuerySet[Order]:
    return Order.objects.filter(hour=None, instruction=Instruction.WITHDRAW)


def _leaves() -> Q:
    """Of a line on the overall board."""
    house = Q(owner=None)
    if settings.ARENA_HOUSE:
        house &= Q(GreaterThanOrEqual(F("wins") + F("losses") + F("draws"), CAREER_BATTLES)) & ~Q(next__in=HELD)
    return house | Q(Exists(_withdrawals().filter(gladiator=OuterRef("gladiator"))))


def _opponents_left() -> QuerySet[Standing]:
    """Those above the outer line that are free, are staying, and may meet it."""
    meetings = Appearance.objects.filter(gladiator=OuterRef(OuterRef("gladiator")), opponent=OuterRef("gladiator"))
    met_out = meetings.values("opponent").annotate(count=Count("result")).filter(count__gte=MOST_MEETINGS)
    same_owner = Coalesce(Exact(F("owner"), OuterRef("owner")), False, output_field=BooleanField())
    above = Standing.objects.filter(board=Board.OVERALL, place__lt=OuterRef("place"))
    return above.exclude(next__in=HELD).exclude(_leaves()).exclude(same_owner).exclude(Exists(met_out))
