"""The signals that tell other apps of contests, inside the transaction that stores the change."""

from enum import StrEnum

from django.dispatch import Signal

from arena_site.contests.models import Contest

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
