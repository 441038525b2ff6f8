"""Exports the gauntlets whose days have ended, as records for JSON Lines."""

from collections.abc import Iterator
from typing import Any

from arena_site.gauntlet.models import Gauntlet
from arena_site.hourly.export import utc_text

_AT_ONCE = 100


def gauntlet_records() -> Iterator[dict[str, Any]]:
    """Call it inside `snapshot()`."""
    for gauntlet in Gauntlet.objects.past().order_by("pk").iterator(_AT_ONCE):
        track = gauntlet.track.to_data()
        for number, ghost in enumerate(track["ghosts"], 1):
            owner = f"player-{ghost['owner']}" if ghost["owner"] else f"house-ghost-{gauntlet.pk}-{number}"
            ghost |= {"owner": owner, "house": not ghost["owner"]}
        yield {
            "record": "gauntlet",
            "day": gauntlet.day,
            "starts_at": utc_text(gauntlet.starts_at),
            **track,
            "par": gauntlet.par,
            "runs": [
                {
                    "owner": f"player-{run.owner_id}",
                    "wins": run.wins,
                    "expected_wins": run.expected_wins,
                    "fights": [fight.to_data() for fight in run.counted_fights],
                }
                for run in gauntlet.runs.ranked()
            ],
        }
