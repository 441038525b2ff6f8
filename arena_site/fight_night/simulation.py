"""Has made-up players seal plans, pick and cheer, through the real services."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from arena_site.accounts.models import Player
from arena_site.fight_night import services
from arena_site.fight_night.coming_fights import may_pick, opponents_of
from arena_site.fight_night.coming_night import ComingNight
from arena_site.fight_night.rules.cheers import Sign
from arena_site.hourly.simulated_players import SimulatedPlayers
from arena_site.hourly.status import ArenaStatus
from combat.hour_terms import terms_after
from combat.models import Battle, Hour
from combat.rules.analysis import moments
from combat.rules.meetings import Kind
from combat.rules.plans import Choice, lots_for
from titles.championships import Championship

_REGULARS = 8
_TURNS_UP = 0.75
"""The chance that a player comes to seal, to pick or to cheer."""
_CHEERS = (1, 2)


def with_fight_nights(hours: Iterable[Hour], crowd: SimulatedPlayers) -> Iterator[Hour]:
    for hour in hours:
        act_after(hour, crowd.players)
        yield hour


def act_after(hour: Hour, players: Sequence[Player]) -> None:
    """The players cheer a night that has just ended, and prepare for one that comes next.

    It has its own dice, so the hours stay those that the simulation's seed gives.
    """
    rng = Random(f"fight night {hour.secret}")
    with suppress(services.Refused):  # In the demo, the next night may begin meanwhile.
        for battle in hour.battles.filter(kind=Kind.TITLE).order_by("slot") if hour.fight_night else ():
            _cheer(battle, players[:_REGULARS], rng)
        if terms_after(hour).when_after(hour).is_fight_night:
            arena = ArenaStatus()
            for title in ComingNight.load(arena).lineup:
                _seal(title, players, arena, rng)
                _pick(title, players[:_REGULARS], arena, rng)


def _seal(title: Championship, players: Sequence[Player], arena: ArenaStatus, rng: Random) -> None:
    for own in title.next_fighters if arena.rules.plans else ():
        if own.owner and own.owner in players and rng.random() < _TURNS_UP:
            opponent = opponents_of(own, title)[0]
            choice = Choice(rng.choice(lots_for(opponent.build)), rng.choice(lots_for(own.build)))
            services.seal_plan(own.owner, own, choice, arena.last_night_number)


def _pick(title: Championship, players: Sequence[Player], arena: ArenaStatus, rng: Random) -> None:
    for player in players:
        if may_pick(player.pk, title) and rng.random() < _TURNS_UP:
            winner, loser = rng.sample(title.next_fighters, 2)
            services.make_pick(player, title.weight_class, winner.pk, loser.pk, arena.last_night_number)


def _cheer(battle: Battle, players: Sequence[Player], rng: Random) -> None:
    transcript = battle.transcript()
    timeline = moments(transcript.builds, transcript.luck, transcript.report)
    for player in players:
        for _ in range(rng.randint(*_CHEERS) if rng.random() < _TURNS_UP else 0):
            services.cheer(player, battle, rng.choice(list(Sign)), rng.choice(timeline).events)
