"""Brings the roster, and what an interrupted hour had done, out of the database."""

from collections.abc import Sequence

from django.db.models import Count, Max

from arena_site.hourly.rules.matchmaking import challengers
from arena_site.hourly.rules.roster import Roster
from combat.models import Appearance, Battle, Hour, Record
from combat.rules.meetings import Kind, Meetings
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from titles.persistence import load_entrants, load_titles
from titles.rules.classes import WeightClass
from titles.rules.division import Pairing


def load_roster(hour: Hour) -> tuple[Roster, list[Pairing]]:
    """The roster as it stands, ranked as at the start of the hour, and the hour's battles so far."""
    earlier = EarlierMeetings()
    entrants = load_entrants(Record.objects.in_arena().order_by("entry"))
    roster = Roster(entrants, load_titles(), Meetings(earlier.of), hour.when, rules=hour.rules)
    earlier.fetch(likely_challengers(roster, hour.battles_per_hour))
    battles = list(hour.battles.order_by("slot").defer("log")) if hour.battle_count else []
    roster.take_ranks(_ratings_before(battles))
    return roster, [pairing_of(battle) for battle in battles]


def likely_challengers(roster: Roster, limit: int) -> list[int]:
    """Lists the gladiators that will probably fight, whose builds and meetings are worth loading together."""
    return challengers(roster)[:limit]


def pairing_of(battle: Battle) -> Pairing:
    weight_class = WeightClass(battle.weight_class) if battle.weight_class else None
    return Pairing(Kind(battle.kind), battle.first_id, battle.second_id, weight_class)


def appearances_in(battles: Sequence[Battle]) -> list[Appearance]:
    """Loads these battles' appearances, oldest first. They are indexed by gladiator, so they are asked for that way."""
    if not battles:
        return []
    fighters = {gladiator for battle in battles for gladiator in (battle.first_id, battle.second_id)}
    ids = [battle.pk for battle in battles]
    return list(
        Appearance.objects.filter(gladiator__in=fighters, battle__pk__range=(min(ids), max(ids))).order_by("pk")
    )


def _ratings_before(battles: Sequence[Battle]) -> dict[int, float]:
    return {each.gladiator_id: each.rating_before for each in reversed(appearances_in(battles))}


class Builds:
    """Reads each build when it is first wanted."""

    def __init__(self) -> None:
        self._known: dict[int, Build] = {}

    def of(self, pairing: Pairing) -> tuple[Build, Build]:
        self.fetch([pairing.first, pairing.second])
        return self._known[pairing.first], self._known[pairing.second]

    def fetch(self, gladiators: Sequence[int]) -> None:
        if missing := [gladiator for gladiator in gladiators if gladiator not in self._known]:
            self._known |= {each.pk: each.build for each in Gladiator.objects.filter(pk__in=missing)}


class EarlierMeetings:
    """Reads how often a gladiator had met each opponent when this was made."""

    def __init__(self) -> None:
        self._last_battle = Battle.objects.aggregate(last=Max("pk"))["last"] or 0
        self._known: dict[int, dict[int, int]] = {}

    def of(self, gladiator: int) -> dict[int, int]:
        if gladiator not in self._known:
            self.fetch([gladiator])
        return self._known.pop(gladiator)

    def fetch(self, gladiators: Sequence[int]) -> None:
        self._known |= {gladiator: {} for gladiator in gladiators}
        rows = Appearance.objects.filter(gladiator__in=gladiators, battle__lte=self._last_battle)
        for gladiator, opponent, count in rows.values_list("gladiator", "opponent").annotate(Count("result")):
            self._known[gladiator][opponent] = count
