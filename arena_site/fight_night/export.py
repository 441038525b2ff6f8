"""Exports the picks that were scored, as records for JSON Lines."""

from collections.abc import Iterator
from typing import Any

from arena_site.fight_night.models import Pick


def pick_records() -> Iterator[dict[str, Any]]:
    """Call it inside `snapshot()`."""
    for pick in Pick.objects.scored().order_by("battle_id", "pk").iterator(1000):
        yield {
            "record": "pick",
            "owner": f"player-{pick.player_id}",
            "battle": pick.battle_id,
            "gladiator": pick.gladiator_id,
            "points": pick.points,
        }
