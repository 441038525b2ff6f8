"""Lets the apps above know what has happened, inside the transaction that stores it."""

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from arena_site.contests.models import Contest, State

moved_on = Signal()
"""Sent with a `contest` that has opened, finished, lapsed, been declined or been called off."""
season_won = Signal()
"""Sent with its `winner`."""


def announce(contest: Contest) -> None:
    moved_on.send(None, contest=contest)


def end_unfought(contest: Contest, state: State) -> None:
    """The caller holds its row."""
    contest.state = state
    contest.save(update_fields=["state"])
    announce(contest)


@transaction.atomic
def end_all_unfought(contests: QuerySet[Contest], state: State) -> None:
    for contest in contests.order_by("pk").select_for_update(no_key=True):
        end_unfought(contest, state)
