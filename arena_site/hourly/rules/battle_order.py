"""The order of one hour's battles: title bouts from Mars down, then ordinary battles, until the hour is full."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from arena_site.hourly.rules.matchmaking import Matchmaker, challengers
from arena_site.hourly.rules.roster import Roster
from combat.rules.mechanics import LARGEST_SEED
from combat.rules.meetings import Kind
from titles.rules.classes import FROM_THE_TOP, WeightClass
from titles.rules.division import NoBout, Pairing, bout_due
from titles.rules.timing import waits

BATTLES_PER_HOUR = 100
"""An hour has this many battles at most, unless the operator sets another limit."""


@dataclass(frozen=True, slots=True)
class ScheduledBattle:
    pairing: Pairing
    slot: int
    """The battle's number within its hour, from 1."""
    place: int


@dataclass(frozen=True, slots=True)
class Dismissal:
    """A named challenger with nobody to fight stands down."""

    weight_class: WeightClass
    place: int


def battle_order(
    roster: Roster, place: int = 0, so_far: Sequence[Pairing] = (), *, limit: int
) -> Iterator[ScheduledBattle | Dismissal]:
    """Yields the hour's steps. The caller applies each to the roster before asking for the next.

    Places count the five classes' turns and then the challenger list. To go on with an interrupted hour, pass the
    `place` of the last step applied and the pairings fought `so_far`.
    """
    slot = len(so_far)
    fought = _battle_counts(so_far)
    had_a_bout = {pairing.weight_class for pairing in so_far}

    def schedule(pairing: Pairing, next_place: int) -> ScheduledBattle:
        nonlocal slot
        slot += 1
        fought.update((pairing.first, pairing.second))
        return ScheduledBattle(pairing, slot, next_place)

    for position, weight_class in enumerate(FROM_THE_TOP):
        while place <= position and slot < limit:
            bout = bout_due(roster.division(weight_class))
            if bout is NoBout.CHALLENGER_STRANDED:
                yield Dismissal(weight_class, position)
                bout = bout_due(roster.division(weight_class))
            if not isinstance(bout, Pairing) or waits(bout, roster.when, roster.rules):
                break
            if bout.kind is Kind.DISPUTE and weight_class in had_a_bout:
                break
            # On a fight night, a dispute's class goes again, for the title fight alone.
            place = position if bout.kind is Kind.DISPUTE and roster.when.is_fight_night else position + 1
            had_a_bout.add(weight_class)
            yield schedule(bout, place)

    queue = challengers(roster, _battle_counts([pairing for pairing in so_far if pairing.kind is Kind.ORDINARY]))
    matchmaker = Matchmaker(roster, fought)
    held = roster.held()
    for position, challenger in enumerate(queue, len(FROM_THE_TOP)):
        if slot >= limit:
            return
        if position < place or challenger in held:
            continue
        opponent = matchmaker.opponent(challenger, held)
        if opponent is not None:
            yield schedule(Pairing(Kind.ORDINARY, challenger, opponent), position + 1)
            held = roster.held()


def derived_seed(secret: str, purpose: int | str) -> int:
    """Returns the seed for one slot or purpose. It is a keyed hash, so published seeds say nothing about later ones."""
    digest = blake2b(str(purpose).encode(), key=secret.encode(), digest_size=8).digest()
    return int.from_bytes(digest) & LARGEST_SEED


def _battle_counts(pairings: Sequence[Pairing]) -> Counter[int]:
    return Counter(gladiator for pairing in pairings for gladiator in (pairing.first, pairing.second))
