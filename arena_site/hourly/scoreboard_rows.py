"""The rows of a scoreboard page, whose details are loaded only if they are not cached."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena_site.common.responses import lazily
from arena_site.hourly.models import Standing


@dataclass(frozen=True, slots=True)
class ScoreboardPageRow:
    """One row of a scoreboard page. It knows its owner at once, and loads the rest only if the row is not cached."""

    place: int
    owner_id: int | None
    lines: Mapping[int, Standing]

    @property
    def line(self) -> Standing:
        return self.lines[self.place]


def rows_at(board: str, owned_places: Sequence[tuple[int, int | None]]) -> list[ScoreboardPageRow]:
    wanted = Standing.objects.for_listing().filter(board=board, place__in=[place for place, _ in owned_places])
    lines = lazily(lambda: {each.place: each for each in wanted})
    return [ScoreboardPageRow(place, owner, lines) for place, owner in owned_places]
