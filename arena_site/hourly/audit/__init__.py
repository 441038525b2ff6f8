"""Replays all history through the rules, and names each stored value that differs."""

from collections.abc import Iterator

from arena_site.hourly.audit.comparing import Diverged
from arena_site.hourly.audit.current_records import check_present
from arena_site.hourly.audit.replay import HistoryReplay
from combat.models import Hour


def differences() -> Iterator[str]:
    """Yields a sentence for each difference. Call it inside `snapshot()` if the arena may be running."""
    replay = HistoryReplay()
    try:
        for hour in Hour.objects.order_by("number").iterator(200):
            yield from replay.play(hour)
    except Diverged as divergence:
        yield f"{divergence} Nothing later can be checked."
        return
    yield from check_present(replay)
