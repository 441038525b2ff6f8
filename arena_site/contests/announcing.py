"""The signals that tell other apps of contests, inside the transaction that stores the change."""

from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from arena_site.contests.models import Contest, State

moved_on = Signal()
"""It is sent with a `contest` that has opened, finished, expired, been declined or canceled, and any `reason`."""
entry_handed_back = Signal()
"""It is sent with the `contest` that an entry was taken out of, and the `draft` that the entry has become."""
season_won = Signal()
"""It is sent with a season's `winner`."""


class Reason(StrEnum):
    """Why a cup or a league was canceled, or a duel expired. News items store these values."""

    TOO_FEW = "few"
    BY_HOST = "host"
    BY_FOUNDER = "founder"
    CLUB_CLOSED = "closed"
    OPPONENT_GONE = "gone"
    PAUSED = "paused"


def announce(contest: Contest, reason: Reason | None = None) -> None:
    moved_on.send(None, contest=contest, reason=reason)


def end_unfought(contest: Contest, state: State, reason: Reason | None = None) -> None:
    """Ends a contest that was never drawn. The caller has locked its row."""
    contest.state = state
    contest.save(update_fields=["state"])
    announce(contest, reason)


@transaction.atomic
def end_all_unfought(contests: QuerySet[Contest], state: State, reason: Reason | None = None) -> None:
    for contest in contests.order_by("pk").select_for_update(no_key=True):
        end_unfought(contest, state, reason)
