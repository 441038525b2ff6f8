"""Opens a contest, with its token and its secret."""

import secrets
from datetime import datetime
from random import Random
from typing import Any

from arena_site.common.tokens import new_token
from arena_site.contests.announcing import announce
from arena_site.contests.models import Contest
from arena_site.contests.rules.formats import Format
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
