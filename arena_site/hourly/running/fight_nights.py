"""What a fight night's hour does beyond any other, as it begins and as it ends."""

from django.db.models import Case, F, When
from django.db.models.functions import Abs

from arena_site.hourly.last_night import note_the_night
from arena_site.hourly.models import Arena
from arena_site.hourly.signals import night_began
from combat.models import Battle, Hour
from combat.rules.meetings import Kind
from combat.rules.nights import FEWEST_ON_SHOW, HOURS_A_DAY


def begin_night(hour: Hour) -> None:
    """Call it in the transaction that creates the hour.

    The new edition takes the lock that plans and picks are stored under, so each is either in time or refused.
    """
    Arena.new_edition()
    note_the_night(hour, is_over=False)
    night_began.send(None, hour=hour)


def end_night(hour: Hour) -> None:
    """Call it in the transaction that finishes the hour."""
    hour.replays = _closest_battles(hour, FEWEST_ON_SHOW - hour.battles.exclude(kind=Kind.ORDINARY).count())
    hour.save(update_fields=["replays"])
    note_the_night(hour, is_over=True)


def _closest_battles(night: Hour, wanted: int) -> list[int]:
    """Picks the day's ordinary battles whose odds were nearest to even, players' first.

    The night's own are left out, since one may have a champion who has just been beaten.
    """
    if wanted <= 0:
        return []
    day = Hour.objects.filter(number__range=(night.number - HOURS_A_DAY, night.number - 1))
    hours = list(day.filter(elapsed__gte=night.elapsed - HOURS_A_DAY).values_list("number", flat=True))
    house_last = Case(When(first__owner=None, second__owner=None, then=1), default=0)
    from_even = Abs(F("first_chance") - 0.5) + Abs(F("second_chance") - 0.5)
    battles = Battle.objects.filter(hour__in=hours, weight_class="").order_by(house_last, from_even, "pk")
    return list(battles.values_list("pk", flat=True)[:wanted])
