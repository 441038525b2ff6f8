"""Opens a contest, and ends one that will never be fought."""

import secrets
from datetime import datetime
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from arena_site.common.tokens import new_token
from arena_site.contests.models import Contest, State
from arena_site.contests.rules.formats import Format
from arena_site.contests.signals import Reason, announce
from gladiators.rules.twists import Twist


def open_contest(kind: Format, twist: Twist, closes_at: datetime, rng: Random | None = None, **details: Any) -> Contest:
    """Only a simulation passes `rng`, and even then the token cannot be guessed."""
    contest = Contest.objects.create(
        kind=kind, twist_key=twist.key, closes_at=closes_at, token=new_token(), secret=new_secret(rng), **details
    )
    announce(contest)
    return contest


def new_secret(rng: Random | None = None) -> str:
    return (rng or secrets.SystemRandom()).randbytes(32).hex()


def end_unfought(contest: Contest, state: State, reason: Reason | None = None) -> None:
    """Ends a contest that was never drawn. The caller has locked its row."""
    contest.state = state
    contest.save(update_fields=["state"])
    announce(contest, reason)


@transaction.atomic
def end_all_unfought(contests: QuerySet[Contest], state: State, reason: Reason | None = None) -> None:
    for contest in contests.order_by("pk").select_for_update(no_key=True):
        end_unfought(contest, state, reason)
