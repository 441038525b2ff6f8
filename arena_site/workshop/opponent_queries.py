"""Loads the opponents that a build is measured against."""

from collections.abc import Iterable
from dataclasses import dataclass

from arena_site.hourly.models import Standing
from arena_site.hourly.rules.scoreboards import Board, evenly_spaced
from combat.rules.versions import Rules
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from gladiators.rules.starters import STARTERS
from titles.models import Reign

FIELD_SIZE = 32


@dataclass(frozen=True, slots=True)
class Opponent:
    build: Build
    luck: int = 0
    gladiator: Gladiator | None = None
    standing: Standing | None = None
    is_of_a_contest: bool = False

    @property
    def public_id(self) -> int:
        return self.gladiator.pk if self.gladiator and self.gladiator.is_entered else 0

    def without_a_title(self) -> "Opponent":
        """For a reader who has not watched its title fight, whose result its Luck dice would tell."""
        return Opponent(self.build, gladiator=self.gladiator)

    def is_met_in_a_bout(self, rules: Rules) -> bool:
        """Whether a fight with it has championship rounds. A champion fights nothing but title fights."""
        return self.is_of_a_contest or (rules.championship_rounds and bool(self.standing and self.standing.champion))


def the_field(size: int = FIELD_SIZE) -> list[Opponent]:
    """Returns evenly spaced ranks, which last until the next hour. An empty arena has the ready-made builds."""
    count = Standing.objects.board_size(Board.OVERALL)
    if not count:
        return [Opponent(starter.build) for starter in STARTERS][:size]
    return _opponents(Standing.objects.with_builds().at_places(Board.OVERALL, evenly_spaced(count, size)))


def the_top(size: int) -> list[Opponent]:
    return _opponents(Standing.objects.with_builds().at_places(Board.OVERALL, list(range(1, size + 1))))


def with_ids(ids: list[int]) -> list[Opponent]:
    """Returns these gladiators in the order given, less any that has never entered."""
    found = Gladiator.objects.entered().select_related("honors", "owner").in_bulk(ids)
    standings = Standing.objects.of_gladiators(list(found.values())) if found else {}
    return [_as_it_stands(found[pk], standings.get((Board.OVERALL, pk))) for pk in ids if pk in found]


def champions() -> list[Opponent]:
    holders = Reign.objects.current().values_list("gladiator", flat=True)
    standings = Standing.objects.with_builds().of_gladiators(holders).values()
    return _opponents(
        sorted(
            (standing for standing in standings if standing.board == Board.OVERALL), key=lambda standing: standing.place
        )
    )


def named(text: str, most: int) -> list[Opponent]:
    """Searches by name. Gladiators in the arena come first, by rank, and then the withdrawn."""
    found = _opponents(Standing.objects.with_builds().on_board(Board.OVERALL).named(text)[:most])
    if len(found) < most:
        gone = Gladiator.objects.filter(record__withdrawn_in__isnull=False).named(text)
        found += [
            _unranked(each)
            for each in gone.select_related("honors", "owner", "record").order_by("-pk")[: most - len(found)]
        ]
    return found


def as_opponent(gladiator: Gladiator) -> Opponent:
    return _as_it_stands(gladiator, Standing.objects.of_gladiators([gladiator]).get((Board.OVERALL, gladiator.pk)))


def _as_it_stands(gladiator: Gladiator, standing: Standing | None) -> Opponent:
    return Opponent(gladiator.build, standing.luck, gladiator, standing) if standing else _unranked(gladiator)


def _unranked(gladiator: Gladiator) -> Opponent:
    honors = getattr(gladiator, "honors", None)
    return Opponent(gladiator.build, honors.belt_luck if honors else 0, gladiator)


def _opponents(standings: Iterable[Standing]) -> list[Opponent]:
    return [Opponent(standing.gladiator.build, standing.luck, standing.gladiator, standing) for standing in standings]
