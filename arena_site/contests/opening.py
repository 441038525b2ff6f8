"""What every new contest is given."""

import secrets
import string
from datetime import datetime
from random import Random
from typing import Any

from arena_site.contests.models import Contest
from arena_site.contests.rules.formats import Format
from gladiators.rules.twists import Twist

TOKEN_LETTERS = 12  # 56 bits, and never mistaken for an id


def open_contest(kind: Format, twist: Twist, closes_at: datetime, rng: Random | None = None, **details: Any) -> Contest:
    """Only a simulation passes `rng`. Its tokens are unguessable all the same."""
    token = "".join(secrets.choice(string.ascii_lowercase) for _ in range(TOKEN_LETTERS))
    return Contest.objects.create(
        kind=kind, twist_key=twist.key, closes_at=closes_at, token=token, secret=new_secret(rng), **details
    )


def new_secret(rng: Random | None = None) -> str:
    return (rng or secrets.SystemRandom()).randbytes(32).hex()
