"""Runs of right picks. They go in the order of the show, and a void pick neither adds to one nor ends it."""

from collections.abc import Iterable
from itertools import takewhile

from arena_site.fight_night.models import Pick
from titles.rules.classes import WeightClass

_PICKS_READ = 15
"""A longer run is counted as about this long, which is more than anything asks for."""


def in_show_order(picks: Iterable[Pick]) -> list[Pick]:
    return sorted(picks, key=lambda pick: (pick.night_id, WeightClass(pick.weight_class).tier))


def streak_of(player_id: int, before_hour: int | None = None) -> int:
    picks = Pick.objects.scored().filter(player=player_id)
    if before_hour is not None:
        picks = picks.filter(night__lt=before_hour)
    latest_first = reversed(in_show_order(picks.order_by("-night_id")[:_PICKS_READ]))
    return len(list(takewhile(lambda pick: pick.points, latest_first)))
