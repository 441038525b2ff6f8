"""Lets the apps above know what has happened, inside the transaction that stores it."""

from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from arena_site.contests.models import Contest, State

moved_on = Signal()
"""Sent with a `contest` that has opened, finished, lapsed, been declined or been called off, and any `reason`."""
entry_handed_back = Signal()
"""Sent with the `contest` that it was taken out of, and the `draft` that it has become."""
season_won = Signal()
"""Sent with its `winner`."""


class Reason(StrEnum):
    """Why a cup or a league was called off, or a duel lapsed. News items store these."""

    TOO_FEW = "few"
    BY_HOST = "host"
    BY_FOUNDER = "founder"
    CLUB_CLOSED = "closed"
    OPPONENT_GONE = "gone"
    PAUSED = "paused"


def announce(contest: Contest, reason: Reason | None = None) -> None:
    moved_on.send(None, contest=contest, reason=reason)


def end_unfought(contest: Contest, state: State, reason: Reason | None = None) -> None:
    """The caller holds its row."""
    contest.state = state
    contest.save(update_fields=["state"])
    announce(contest, reason)


@transaction.atomic
def end_all_unfought(contests: QuerySet[Contest], state: State, reason: Reason | None = None) -> None:
    for contest in contests.order_by("pk").select_for_update(no_key=True):
        end_unfought(contest, state, reason)
