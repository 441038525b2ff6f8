"""Has made-up players run each day's gauntlet, through the real services."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from random import Random

from arena_site.accounts.models import AccountClosed, Player
from arena_site.gauntlet.models import Gauntlet
from arena_site.gauntlet.readers import Reader
from arena_site.gauntlet.rules.tracks import best_of, open_choices
from arena_site.gauntlet.scheduler import open_the_day
from arena_site.gauntlet.services import Overtaken, choose, new_daily_run
from arena_site.hourly.simulated_players import SimulatedPlayers
from combat.models import Hour
from combat.rules.mechanics import LARGEST_SEED

_REGULARS = 8
_HOURS_BETWEEN_RUNS = 3
_SKILL = (0.3, 0.9)
"""A player finds the best gift this often, and otherwise chooses by lot."""


def with_gauntlets(hours: Iterable[Hour], seed: int, crowd: SimulatedPlayers) -> Iterator[Hour]:
    """Adds gauntlets to simulated hours. It has its own dice, so the hours stay those that the seed gives."""
    rng = Random(f"gauntlets {seed}")
    for hour in hours:
        list(open_the_day(hour.starts_at, rng))
        run_after(hour, crowd.players, rng)
        yield hour


def run_after(hour: Hour, players: Sequence[Player], rng: Random) -> None:
    """Every few hours, one of the players who have not run the day's gauntlet does."""
    gauntlet = None if hour.number % _HOURS_BETWEEN_RUNS else Gauntlet.objects.open(hour.starts_at).first()
    if gauntlet is None or gauntlet.starts_at > hour.starts_at:
        return
    have_run = set(gauntlet.runs.values_list("owner", flat=True))
    if waiting := [player for player in players[:_REGULARS] if player.pk not in have_run]:
        with suppress(AccountClosed, Overtaken):
            _run_through(gauntlet, rng.choice(waiting), hour.starts_at, rng)


def _run_through(gauntlet: Gauntlet, player: Player, now: datetime, rng: Random) -> None:
    run, skill = new_daily_run(Reader(player.pk), gauntlet), rng.uniform(*_SKILL)
    for offer in gauntlet.track.offers:
        if rng.random() < skill:
            choice = best_of(run.track.chances_after(run.choices))
        else:
            choice = rng.choice(open_choices(run.runner_in(run.fight_count), offer))
        choose(run, choice, now, rng.randint(0, LARGEST_SEED))
