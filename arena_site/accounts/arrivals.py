"""How many accounts have come from an address."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena_site.accounts.models import Arrival, Player
from arena_site.common.database import table_locked
from arena_site.common.tags import counted
from arena_site.common.throttle import client_ip

KEPT = timedelta(days=30)


class NoRoom(Exception):
    pass


def has_had_its_accounts(request: HttpRequest) -> bool:
    """Never by invitation only, since an office shares one address."""
    now = timezone.now()
    today = Arrival.objects.filter(address_hash=_hash(request), at__range=(now - timedelta(days=1), now))
    return settings.ARENA_SIGNUPS != "invite" and today.count() >= settings.ARENA_SIGNUPS_A_DAY


def check_room(request: HttpRequest) -> None:
    if has_had_its_accounts(request):
        raise ValidationError(
            f"Your network has made {counted(settings.ARENA_SIGNUPS_A_DAY, 'account')} in 24 hours, "
            "which is the most. Try again tomorrow, or ask the arena's operator."
        )


def note_arrival(request: HttpRequest, player: Player) -> None:
    """Counts again, since sign-ups that come together all find room at first."""
    with table_locked(Arrival):
        if has_had_its_accounts(request):
            raise NoRoom
        Arrival.objects.create(player=player, address_hash=_hash(request))


def forget_old_arrivals() -> None:
    """Those far ahead were dated by a wrong clock."""
    now = timezone.now()
    Arrival.objects.exclude(at__range=(now - KEPT, now + timedelta(days=1))).delete()


def _hash(request: HttpRequest) -> str:
    return salted_hmac("arena.arrival", client_ip(request), algorithm="sha256").hexdigest()[:16]
