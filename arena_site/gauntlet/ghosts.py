"""Whose ghosts a track has, and how they did."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from arena_site.accounts.models import Player
from arena_site.gauntlet.models import Gauntlet
from arena_site.gauntlet.rules.tracks import Ghost
from combat.rules.events import Outcome


@dataclass(frozen=True, slots=True)
class GhostRecord:
    """How one of a player's ghosts did against the other players."""

    owner: int
    fights: int
    wins: int


def named_owners(ghosts: Iterable[Ghost]) -> dict[int, Player]:
    """Loads the owners by id, leaving out any that is banned or deleted."""
    return Player.objects.filter(is_active=True).in_bulk({ghost.owner for ghost in ghosts if ghost.owner})


def ghost_records(gauntlet: Gauntlet) -> Iterator[GhostRecord]:
    owned = [(step, ghost.owner) for step, ghost in enumerate(gauntlet.track.ghosts) if ghost.owner]
    runs = [(run.owner_id, run.counted_fights) for run in gauntlet.runs.counting()] if owned else []
    for step, owner in owned:
        outcomes = [fights[step].outcome for player, fights in runs if player != owner and step < len(fights)]
        yield GhostRecord(owner, len(outcomes), outcomes.count(Outcome.SECOND))
