"""How a player stands in today's gauntlet, for the pages that lead to it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef

from arena_site.gauntlet.models import Gauntlet, Run
from arena_site.gauntlet.rules.tracks import FIGHTS


@dataclass(frozen=True, slots=True)
class Today:
    number: int
    ends_at: datetime
    fights_made: int
    wins: int

    @property
    def is_done(self) -> bool:
        return self.fights_made == FIGHTS


def today_for(player_id: int) -> Today | None:
    """Returns None if no gauntlet is open. It takes one query."""
    own = Run.objects.filter(gauntlet=OuterRef("pk"), owner=player_id)
    rows = Gauntlet.objects.annotate(made=own.values("fight_count"), won=own.values("wins")).open()
    for number, ends_at, made, won in rows.values_list("number", "ends_at", "made", "won"):
        return Today(number, ends_at, made or 0, won or 0)
    return None
