"""The made-up players of a simulation, and the orders that they give."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from random import Random

from django.contrib.auth.hashers import make_password

from arena_site.accounts.models import Player
from arena_site.accounts.spelling import name_key
from arena_site.hourly.models import Order
from arena_site.hourly.order_services import OrderRefused, fights_by_gladiator, place_order
from arena_site.hourly.rules.orders import MOST_IN_ARENA, MOST_RISING, Instruction, rising
from combat.rules.search import best_reply
from combat.rules.versions import Rules
from gladiators.models import Gladiator
from gladiators.rules.build import Build
from gladiators.rules.invented_names import with_invented_names
from gladiators.rules.random_builds import generate_build
from gladiators.rules.twists import OPEN

_NAMES = [
    "Priya",
    "Tomasz",
    "Maeve",
    "Kofi",
    "Ingrid",
    "Mateo",
    "Yuki",
    "Hamish",
    "Noor",
    "Dario",
    "Wanda",
    "Emeka",
    "Astrid",
    "Rafa",
    "Mei",
    "Callum",
    "Leila",
    "Otto",
    "Bianca",
    "Sanjay",
    "Freya",
    "Idris",
    "Paloma",
    "Jonas",
    "Amara",
    "Felix",
    "Sofia",
    "Tariq",
    "Greta",
    "Luca",
    "Nadia",
    "Owen",
]
_STABLE_SIZES = (2, 6)
_PLACES_TO_FILL = 8
# Chances for each entry made, so that a busier arena has more of every order.
_WITHDRAWALS = 0.15
_DECLINES = 0.25
_CHANGES_OF_MIND = 0.08
_TUNING_EFFORT, _SPARRING_PARTNERS = 16, 2


class SimulatedPlayers:
    def __init__(self, rng: Random, rules: Rules) -> None:
        self.rng = rng
        self.rules = rules
        self.players: list[Player] = []
        self._places: list[Player] = []
        self._gladiators: list[Gladiator] = []
        self._names = _free_names()

    def act(self, now: datetime) -> None:
        rng = self.rng
        for chance, instruction in (
            (_WITHDRAWALS, Instruction.WITHDRAW),
            (_DECLINES, Instruction.DECLINE_SHOTS),
            (_CHANGES_OF_MIND, Instruction.TAKE_SHOTS),
        ):
            if self._gladiators and rng.random() < chance:
                with suppress(OrderRefused):  # it has withdrawn already
                    place_order(rng.choice(self._gladiators), instruction, now)
        build = self._build()
        owner = self._owner_with_room() if self.rules.few_rising else self._owner()
        Player.objects.filter(pk=owner.pk, date_joined__gt=now).update(date_joined=now)
        self._gladiators.append(Gladiator.objects.create(owner=owner, **Gladiator.fields_for(build)))
        with suppress(OrderRefused):  # it has entered too many today
            place_order(self._gladiators[-1], Instruction.ENTER, now)

    def _build(self) -> Build:
        """Makes a build. Where the rules allow few gladiators, it is tuned a little, as a player's would be."""
        rng, taken = self.rng, {each.name for each in self._gladiators[-200:]}
        if not self.rules.few_rising:
            return generate_build(rng, names_taken=taken)
        partners = [generate_build(rng) for _ in range(_SPARRING_PARTNERS)]
        return with_invented_names(best_reply(partners, rng, _TUNING_EFFORT, bout=False, twist=OPEN), rng, taken)

    def _owner(self) -> Player:
        """Picks an owner from the few players who are filling their stables just now."""
        while len(self._places) < _PLACES_TO_FILL:
            self._places += [self._new_player()] * self.rng.randint(*_STABLE_SIZES)
        return self._places.pop(self.rng.randrange(len(self._places)))

    def _owner_with_room(self) -> Player:
        """Picks one of a few players who may enter another gladiator, or else makes a new player."""
        asked = self.rng.sample(self.players, min(len(self.players), _PLACES_TO_FILL))
        return next(filter(_has_room, asked), None) or self._new_player()

    def _new_player(self) -> Player:
        self.players.append(Player.objects.create(username=next(self._names), password=make_password(None)))
        return self.players[-1]


def _has_room(player: Player) -> bool:
    """Whether a player may enter a gladiator now. Each enters one an hour, so that no order waits on another."""
    stable = fights_by_gladiator(player.pk)
    has_ordered = Order.objects.pending().filter(gladiator__owner=player).exists()
    return not has_ordered and len(rising(stable)) < MOST_RISING and len(stable) < MOST_IN_ARENA


def _free_names() -> Iterator[str]:
    names = (f"{name}{round_number if round_number > 1 else ''}" for round_number in count(1) for name in _NAMES)
    return (name for name in names if not Player.objects.filter(name_key=name_key(name)).exists())
