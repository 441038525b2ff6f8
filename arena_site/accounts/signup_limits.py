"""Limits how many accounts one IP address may make in a day."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from arena_site.accounts.models import Arrival, Player
from arena_site.common.database import table_locked
from arena_site.common.throttle import client_ip

KEPT = timedelta(days=30)


class SignupLimitReached(Exception):
    pass


def is_at_signup_limit(request: HttpRequest) -> bool:
    """Whether this IP address has made its accounts.

    An arena that is by invitation has no limit, since an office shares one.
    """
    now = timezone.now()
    today = Arrival.objects.filter(address_hash=_hash(request), at__range=(now - timedelta(days=1), now))
    return settings.ARENA_SIGNUPS != "invite" and today.count() >= settings.ARENA_SIGNUPS_A_DAY


def check_signup_limit(request: HttpRequest) -> None:
    if is_at_signup_limit(request):
        message = ngettext(
            "Your network may make %(most)s account a day. Try again tomorrow, or ask an admin.",
            "Your network may make %(most)s accounts a day. Try again tomorrow, or ask an admin.",
            settings.ARENA_SIGNUPS_A_DAY,
        )
        raise ValidationError(message % {"most": settings.ARENA_SIGNUPS_A_DAY})


def record_signup(request: HttpRequest, player: Player) -> None:
    """Records the sign-up, and checks the limit again, since sign-ups that come together all pass the first check."""
    with table_locked(Arrival):
        if is_at_signup_limit(request):
            raise SignupLimitReached
        Arrival.objects.create(player=player, address_hash=_hash(request))


def delete_old_signup_records() -> None:
    """Deletes the records that are old, and those that a wrong clock dated far ahead."""
    now = timezone.now()
    Arrival.objects.exclude(at__range=(now - KEPT, now + timedelta(days=1))).delete()


def _hash(request: HttpRequest) -> str:
    return salted_hmac("arena.arrival", client_ip(request), algorithm="sha256").hexdigest()[:16]
