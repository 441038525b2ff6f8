"""Scores every settled pick again."""

from collections.abc import Iterator
from itertools import groupby

from arena_site.fight_night.models import Pick
from arena_site.fight_night.pick_scoring import settlement_of, title_fights_of
from arena_site.hourly.audit.comparing import compare


def pick_differences() -> Iterator[str]:
    """Call it inside `snapshot()` if the arena may be running."""
    settled = Pick.objects.filter(is_settled=True).order_by("night_id", "pk")
    for night, picks in groupby(settled.iterator(1000), lambda pick: pick.night_id):
        fights = title_fights_of(night or 0)
        for pick in picks:
            battle, points = settlement_of(pick, fights)
            yield from compare(f"Pick {pick.pk}", pick, {"battle_id": battle, "points": points})
    for pick in Pick.objects.scored().filter(is_settled=False):
        yield f"Pick {pick.pk} has points, but has not been settled."
